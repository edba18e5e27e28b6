"""A grader's own actions. Drafts stay out of the ledger until they are submitted."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluations.drafts import require_draft, seal_checks
from evaluations.grading.drafting import Draft
from evaluations.grading.inheriting import bare_answers
from evaluations.grading.models import Assignment, Check
from evaluations.grading.settling import settle
from evaluations.rules import refuse_stray_na
from evaluations.tried import trial_checks
from ledger.actors import Actor
from ledger.errors import NotAllowed, Refused
from ledger.writing import action
from methodology.models import Item


class Stale(Refused):
    """The answer was changed elsewhere since the grader last saw it."""

    def __init__(self, newer: Draft) -> None:
        super().__init__(_("This answer was changed in another tab or window."))
        self.newer = newer


def assignments_of(actor: Actor) -> QuerySet[Assignment, Assignment]:
    """The actor's own assignments. Nobody may see the drafts of any other, not even an editor."""
    return Assignment.objects.filter(grader__handle__name=actor.handle)


def own_assignment(actor: Actor, assignment_id: int) -> Assignment:
    """Finds the actor's own assignment for a view. Anyone else gets a 403."""
    own = assignments_of(actor).select_related("evaluation__agent", "evaluation__version", "basis__version")
    if assignment := own.filter(pk=assignment_id).first():
        return assignment
    raise PermissionDenied


def _require_open(actor: Actor, assignment: Assignment) -> None:
    actor.require_grader()
    current = assignments_of(actor).filter(pk=assignment.pk).first()
    if current is None:
        raise NotAllowed(_("This assignment is not yours."))
    require_draft(assignment.evaluation)
    if current.submitted:
        raise Refused(_("You have submitted these answers. An editor can send them back to you."))


def _store(check: Check, draft: Draft) -> None:
    refuse_stray_na(check.item, draft.value)
    if draft == Draft.of(check):
        return
    if check.value and draft.value != check.value:
        check.inherited_from = None
    for name, value in draft.model_dump().items():
        setattr(check, name, value)
    check.unsealed = True
    check.save()


def _check_for(assignment: Assignment, item: Item) -> Check:
    if item.version_id != assignment.evaluation.version_id:
        raise Refused(_("“%(item)s” belongs to another methodology version.") % {"item": item.title})
    return assignment.checks.filter(item=item).first() or Check(assignment=assignment, item=item)


@action()
def save_check(*, actor: Actor, assignment: Assignment, item: Item, draft: Draft, seen: str) -> None:
    """Saves one draft answer, unless the stored one no longer has the fingerprint `seen`."""
    _require_open(actor, assignment)
    check = _check_for(assignment, item)
    stored = Draft.of(check)
    if stored.fingerprint not in (seen, draft.fingerprint):
        raise Stale(stored)
    _store(check, draft)


@action()
def submit_checks(*, actor: Actor, assignment: Assignment) -> None:
    """Seals an entry for each item that no trial decides or, after a send-back, each that changed."""
    _require_open(actor, assignment)
    evaluation = assignment.evaluation
    saved = {check.item_id: check for check in assignment.checks.all()}
    items = list(evaluation.version.item_set.exclude(pk__in=trial_checks(evaluation)))
    checks = [saved.get(item.pk) or Check() for item in items]
    bare = bare_answers([assignment])[assignment.pk]
    unfinished = [
        item
        for item, check in zip(items, checks, strict=True)
        if Draft.of(check).problem(item, excused=bare.get(item.pk, ""))
    ]
    if unfinished:
        raise Refused(
            _("Not submitted. Unfinished items: %(count)d, beginning with “%(item)s”.")
            % {"count": len(unfinished), "item": unfinished[0].title}
        )
    changed = {item: check for item, check in zip(items, checks, strict=True) if check.unsealed}
    entries = seal_checks(actor, evaluation, [Draft.of(c).finished(item) for item, c in changed.items()])
    for check, entry in zip(changed.values(), entries, strict=True):
        check.entry, check.unsealed, check.first_value = entry, False, check.first_value or check.value
    Check.objects.bulk_update(changed.values(), ["entry", "unsealed", "first_value"])
    Assignment.objects.filter(pk=assignment.pk).update(submitted=True)
    assignment.submitted = True
    settle(evaluation)
