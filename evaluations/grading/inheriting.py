"""Starting from an agent's last evaluation."""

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
        if (answer := earlier.get(item.key)) and same_wording(item, answer.item) and not answer.is_tried
    )


def missed_correction(heir: Answered, source: Answer | None, evaluation: Evaluation) -> Answer | None:
    """The source's answer, if it was corrected after this evaluation began and the heir differs from it."""
    if source and source.correction_id and source.entry_id > evaluation.started_id:
        theirs, ours = Draft.of(source), Draft.of(heir)
        if (theirs.value, theirs.note, theirs.evidence) != (ours.value, ours.note, ours.evidence):
            return source
    return None
