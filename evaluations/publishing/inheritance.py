"""Answers that were carried forward from one that has since been corrected.

The flags are worked out and not stored, so none is missed, however the correction or the heir came about.
"""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from evaluations.grading.inheriting import missed_correction
from evaluations.models import Answer, Correction
from evaluations.publishing.models import InheritanceReview
from ledger.actors import Actor
from ledger.writing import action


@dataclass(frozen=True)
class Flag:
    heir: Answer
    corrected: Answer


def _corrected_source(heir: Answer, in_force: dict[tuple[int, str], Answer]) -> Answer | None:
    """Follows the inheritance back to the first source that was corrected."""
    child = heir
    while source := in_force.get((child.inherited_from_id or 0, heir.item.key)):
        if source.correction_id:
            return missed_correction(heir, source, child.evaluation)
        child = source
    return None


def open_flags() -> list[Flag]:
    """Inherited answers to review. Each goes once it is corrected, withdrawn, abandoned or left to stand."""
    corrected_sibling = Answer.objects.filter(
        correction__isnull=False,
        evaluation__agent=OuterRef("evaluation__agent"),
        item__key=OuterRef("item__key"),
    )
    answers = (
        Answer.objects.filter(Q(inherited_from__isnull=False) | Q(correction__isnull=False))
        .filter(evaluation__agent__in=Correction.objects.values("evaluation__agent"))
        .filter(Exists(corrected_sibling), replacement=None, evaluation__abandoned=None)
        .select_related("item__version", "correction", "evaluation__agent", "evaluation__withdrawal")
        .order_by("evaluation", "pk")
    )
    in_force = {(answer.evaluation_id, answer.item.key): answer for answer in answers}
    reviewed = set(InheritanceReview.objects.values_list("heir", "correction"))
    return [
        Flag(heir, corrected)
        for heir in in_force.values()
        if not hasattr(heir.evaluation, "withdrawal")
        and (corrected := _corrected_source(heir, in_force))
        and (heir.pk, corrected.correction_id) not in reviewed
    ]


@action()
def let_stand(*, actor: Actor, heir: Answer, correction: Correction) -> None:
    """Records that an inherited answer still holds. Nothing public changes, so no entry is written."""
    actor.require_editor()
    InheritanceReview.objects.get_or_create(
        heir=heir, correction=correction, defaults={"editor": actor.handle}
    )
