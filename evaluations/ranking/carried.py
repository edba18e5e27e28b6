"""What readers are told of answers that were carried over."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluations.models import Answer, Evaluation
from evaluations.standings import Standing
from evaluations.viewpoint import Viewpoint
from ledger.models import Entry
from methodology.models import Item


def carried_answers(standings: Sequence[Standing], viewpoint: Viewpoint) -> QuerySet[Answer]:
    evaluations = [standing.evaluation_id for standing in standings if standing.carried_since]
    return viewpoint.answers().filter(evaluation__in=evaluations).exclude(checked_in=None)


def carrying_of(standings: Sequence[Standing]) -> str:
    """For a badge or a picture, whose date would otherwise make old answers look new."""
    dates = [standing.carried_since for standing in standings if standing.carried_since]
    return _("Some answers from %(date)s") % {"date": min(dates).isoformat()} if dates else ""


def carried_count(publication: Entry) -> int:
    return sum(len(group["checks"]) for group in publication.facts.get("carried", ()))


def earlier_verdicts(standings: Sequence[Standing], viewpoint: Viewpoint, item: Item) -> Counter[str]:
    """How many of an item's carried answers have each verdict."""
    answers = carried_answers(standings, viewpoint).filter(item=item).exclude(carried_verdict="")
    return Counter(answers.values_list("carried_verdict", flat=True))


def not_tried_again(standings: Sequence[Standing]) -> list[Standing]:
    """Those that the lab's table and counts leave out, though they have tried answers."""
    return [standing for standing in standings if standing.keeps_trials and not standing.has_report]


def tried_earlier(standings: Sequence[Standing], viewpoint: Viewpoint) -> QuerySet[Evaluation]:
    """The earlier evaluations whose trials still give answers to these agents."""
    origins = carried_answers(standings, viewpoint).exclude(carried_verdict="").values("checked_in")
    return Evaluation.objects.filter(pk__in=origins).select_related("agent").order_by("agent__name", "entry")


def _chain(answer: Answer, sources: Mapping[int, int | None]) -> Iterator[int]:
    """The evaluations that the answer has passed through, back to the one that checked it."""
    step: int | None = answer.evaluation_id
    while step and step != answer.checked_in_id:
        if step := sources.get(step):
            yield step


def add_doubts(answers: Collection[Answer], viewpoint: Viewpoint) -> None:
    """Gives a carried answer its `source_withdrawal` or `source_correction`, if that has happened since."""
    carried = [answer for answer in answers if answer.checked_in]
    if not carried:
        return
    of_agents = {"evaluation__agent__in": {each.checked_in.agent_id for each in carried if each.checked_in}}
    copies = Answer.objects.filter(**of_agents).exclude(checked_in=None)
    sources = dict(copies.values_list("evaluation", "inherited_from").distinct())
    withdrawals = {each.evaluation_id: each for each in viewpoint.withdrawals().filter(**of_agents)}
    changed = viewpoint.answers().filter(**of_agents).exclude(correction=None).select_related("item")
    corrected = {(each.evaluation_id, each.item.key): each for each in changed}
    for answer in carried:
        theirs = (corrected.get((step, answer.item.key)) for step in _chain(answer, sources))
        answer.__dict__.update(
            source_withdrawal=withdrawals.get(answer.checked_in_id or 0),
            source_correction=next((each for each in theirs if each and each.value != answer.value), None),
        )
