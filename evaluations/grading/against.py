"""Why an editor gave an answer that goes against its trial."""

from typing import NamedTuple

from django.db.models import Q

from evaluations.models import Evaluation
from evaluations.viewpoint import NOW, Viewpoint


class Reason(NamedTuple):
    # Empty if the entry has been redacted.
    text: str
    entry: int


def reasons_against(evaluation: Evaluation, viewpoint: Viewpoint = NOW) -> dict[str, Reason]:
    """By item id, the reason of the ruling or correction that gave each such answer its value."""
    ruled = dict(evaluation.rulings.values_list("entry", "reason"))
    seen = Q(correction=None) | viewpoint.sees("correction")
    answers = evaluation.answers.exclude(verdict="").filter(seen)
    reasons: dict[str, Reason] = {}
    for answer in answers.select_related("item", "correction", "replaces").order_by("entry"):
        if not answer.against_trial:
            reasons.pop(answer.item.key, None)
        elif answer.correction is None:
            reasons[answer.item.key] = Reason(ruled.get(answer.entry_id, ""), answer.entry_id)
        elif answer.replaces and answer.replaces.value != answer.value:
            reasons[answer.item.key] = Reason(answer.correction.reason, answer.entry_id)
    return reasons
