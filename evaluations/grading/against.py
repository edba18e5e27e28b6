"""Why an editor gave an answer that goes against its trial."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from evaluations.grading.models import Ruling
from evaluations.models import Answer, Evaluation
from evaluations.viewpoint import NOW, Viewpoint


class Reason(NamedTuple):
    # Empty if the entry has been redacted.
    text: str
    entry: int


def reasons_against(evaluation: Evaluation, viewpoint: Viewpoint = NOW) -> dict[str, Reason]:
    """By item id, the reason of the ruling or correction that gave each such answer its value."""
    return {item: reason for (_, item), reason in reasons_by_evaluation([evaluation.pk], viewpoint).items()}


def reasons_by_evaluation(
    evaluation_ids: Collection[int], viewpoint: Viewpoint = NOW
) -> dict[tuple[int, str], Reason]:
    """The same for several evaluations, by evaluation and item id, in two queries."""
    ruled = dict(Ruling.objects.filter(evaluation__in=evaluation_ids).values_list("entry", "reason"))
    seen = Q(correction=None) | viewpoint.sees("correction")
    answers = Answer.objects.filter(seen, evaluation__in=evaluation_ids).exclude(verdict="")
    reasons: dict[tuple[int, str], Reason] = {}
    for answer in answers.select_related("item", "correction", "replaces").order_by("entry"):
        key = answer.evaluation_id, answer.item.key
        if not answer.against_trial:
            reasons.pop(key, None)
        elif answer.correction is None:
            reasons[key] = Reason(ruled.get(answer.entry_id, ""), answer.entry_id)
        elif answer.replaces and answer.replaces.value != answer.value:
            reasons[key] = Reason(answer.correction.reason, answer.entry_id)
    return reasons
