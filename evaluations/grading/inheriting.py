"""Starting from an agent's last evaluation."""

from collections.abc import Collection
from itertools import product

from django.db.models import QuerySet

from evaluations.grading.drafting import Answered, Draft
from evaluations.grading.models import Assignment, Check
from evaluations.latest import latest_first
from evaluations.models import Agent, Answer, Evaluation
from evaluations.viewpoint import NOW
from methodology.models import Item
from methodology.specs import ItemWording


def standing_evaluations() -> QuerySet[Evaluation]:
    """The evaluations that are published and not withdrawn, with the latest first."""
    return latest_first(NOW.not_withdrawn())


def last_evaluation(agent: Agent) -> Evaluation | None:
    return standing_evaluations().filter(agent=agent).first()


def same_wording(one: Item, other: Item) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in ItemWording.model_fields)


def answers_by_key(evaluation_id: int | None) -> dict[str, Answer]:
    answers = NOW.answers().filter(evaluation=evaluation_id).select_related("item", "correction")
    return {answer.item.key: answer for answer in answers}


def _carries_over(answer: Answer, item: Item) -> bool:
    return same_wording(item, answer.item) and answer.basis == "read"


def inherit(assignment: Assignment) -> None:
    """Copies the earlier answers as drafts to confirm. A changed, new or tried item starts blank."""
    earlier = answers_by_key(assignment.basis_id)
    Check.objects.bulk_create(
        Check(
            assignment=assignment,
            item=item,
            confirmed=False,
            inherited_from_id=assignment.basis_id,
            entry_id=answer.entry_id,
            **Draft.of(answer).model_dump(exclude={"confirmed"}),
        )
        for item in assignment.evaluation.version.item_set.all()
        if (answer := earlier.get(item.key)) and _carries_over(answer, item)
    )


def bare_answers(seats: Collection[Assignment]) -> dict[int, dict[int, str]]:
    """By assignment and item: the answers that came with no evidence, and may be confirmed as they are."""
    bare: dict[int, dict[int, str]] = {seat.pk: {} for seat in seats}
    if heirs := [seat for seat in seats if seat.basis_id]:
        answers = (
            NOW.answers().filter(evaluation__in={seat.basis_id for seat in heirs}).select_related("item")
        )
        earlier = {
            (each.evaluation_id, each.item.key): each for each in answers if Draft.of(each).lacks_grounds
        }
        items = Item.objects.filter(version__in={seat.evaluation.version_id for seat in heirs})
        for seat, item in product(heirs, items):
            if (answer := earlier.get((seat.basis_id or 0, item.key))) and _carries_over(answer, item):
                bare[seat.pk][item.pk] = answer.value
    return bare


def missed_correction(heir: Answered, source: Answer | None, evaluation: Evaluation) -> Answer | None:
    """The source's answer, if it was corrected after this evaluation began and the heir differs from it."""
    if source and source.correction_id and source.entry_id > evaluation.started_id:
        theirs, ours = Draft.of(source), Draft.of(heir)
        if (theirs.value, theirs.note, theirs.evidence) != (ours.value, ours.note, ours.evidence):
            return source
    return None
