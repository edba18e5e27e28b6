"""How each item was ruled for other published agents."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, F, OuterRef, Subquery, Window
from django.db.models.functions import RowNumber

from evaluations.grading.inheriting import same_wording, standing_evaluations
from evaluations.models import Answer, Evaluation
from evaluations.viewpoint import NOW

EXAMPLES_PER_ANSWER = 3


@dataclass
class Precedents:
    counts: dict[str, int] = field(default_factory=dict)
    # Each with whether the item's criteria were the same then.
    examples: list[tuple[Answer, bool]] = field(default_factory=list)


def precedents_for(evaluation: Evaluation) -> dict[str, Precedents]:
    """Other agents' answers by item id, from each one's latest evaluation. Close calls come first."""
    items = {item.key: item for item in evaluation.version.item_set.all()}
    latest = standing_evaluations().filter(agent=OuterRef("agent")).values("pk")[:1]
    others = Evaluation.objects.filter(pk=Subquery(latest)).exclude(agent=evaluation.agent_id)
    alike = [F("item__key"), F("value")]
    answers = (
        NOW.answers()
        .filter(evaluation__in=others, item__key__in=items)
        .annotate(
            alike=Window(Count("pk"), partition_by=alike),
            place=Window(RowNumber(), partition_by=alike, order_by=["-close_call", "-entry"]),
        )
        .filter(place__lte=EXAMPLES_PER_ANSWER)
        .select_related("item", "evaluation__agent")
        .order_by("-value", "place")
    )
    found: dict[str, Precedents] = defaultdict(Precedents)
    for answer in answers:
        key = answer.item.key
        found[key].counts[answer.value] = answer.alike
        found[key].examples.append((answer, same_wording(answer.item, items[key])))
    return found
