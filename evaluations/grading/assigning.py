"""An editor's actions on who grades a draft, and on what it says was graded."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from desk.mail import queue_mail
from desk.models import Mail
from evaluations.carried_text import CARRIED_TEXTS
from evaluations.drafts import drafts, require_draft, start_evaluation
from evaluations.grading import entries
from evaluations.grading.inheriting import inherit, last_evaluation
from evaluations.grading.models import Assignment
from evaluations.grading.settling import settle
from evaluations.models import Agent, Evaluation
from evaluations.rules import checked_reason
from evaluations.specs import SubjectSpec
from ledger.actors import EDITORS, GRADERS, Actor, actor_for
from ledger.errors import Refused
from ledger.writing import action, append
from methodology.models import Version

MAX_GRADERS = 2
CARRIED_FORWARD = (*CARRIED_TEXTS, "released", "language")


def possible_graders() -> QuerySet[User]:
    staff = User.objects.filter(is_active=True, is_staff=True)
    able = Q(is_superuser=True) | Q(groups__name__in=[GRADERS, EDITORS])
    return staff.filter(able).distinct().order_by("username")


def _handle_of_newcomer(grader: User, other_seats: QuerySet[Assignment]) -> str:
    newcomer = actor_for(grader)
    if not newcomer.is_grader:
        raise Refused(_("%(name)s is not an active grader or editor.") % {"name": grader.username})
    if other_seats.filter(Q(grader=grader) | Q(former_graders=grader)).exists():
        raise Refused(
            _("%(name)s has already worked on this evaluation, and so cannot be its other grader.")
            % {"name": grader.username}
        )
    return newcomer.handle


def tell_grader(actor: Actor, grader: User) -> None:
    """Mails a grader that they have work, unless they gave it to themselves."""
    if grader.email and actor_for(grader).handle != actor.handle:
        queue_mail(Mail.Kind.ASSIGNMENT, grader.pk)


def _open_seat(actor: Actor, assignment: Assignment) -> Assignment:
    """The assignment as it is now, for an editor to change."""
    actor.require_editor()
    require_draft(assignment.evaluation)
    current = Assignment.objects.filter(pk=assignment.pk).first()
    if current is None:
        raise Refused(_("This grader has been taken off the evaluation."))
    return current


@action()
def assign_grader(
    *, actor: Actor, evaluation: Evaluation, grader: User, from_last: bool = False
) -> Assignment:
    """Gives a draft to a grader. A second grader starts from the same earlier answers as the first."""
    actor.require_editor()
    require_draft(evaluation)
    seats = list(evaluation.assignments.all())
    if len(seats) == MAX_GRADERS:
        raise Refused(_("An evaluation has one grader or two."))
    if evaluation.answers.exists() or any(seat.ever_submitted for seat in seats):
        raise Refused(_("The answers are already open to editors, so another grader would not be blind."))
    handle = _handle_of_newcomer(grader, evaluation.assignments.all())
    basis = seats[0].basis if seats else last_evaluation(evaluation.agent) if from_last else None
    assignment = evaluation.assignments.create(grader=grader, basis=basis)
    inherit(assignment)
    if basis and basis.model_labelled:
        Evaluation.objects.filter(pk=evaluation.pk, provenance="").update(provenance=basis.provenance)
        evaluation.refresh_from_db(fields=["provenance"])
    append(actor, entries.GRADER_ASSIGNED.event(evaluation, grader=handle, starts_from=assignment.basis_id))
    tell_grader(actor, grader)
    return assignment


def refuse_second_draft(agent: Agent, version: Version, subject: SubjectSpec) -> None:
    same = {"product_version": subject.product_version, "front_end": subject.front_end}
    if drafts().filter(agent=agent, version=version, **same).exists():
        raise Refused(
            _("This version of %(agent)s is already being graded under methodology %(label)s.")
            % {"agent": agent.name, "label": version.label}
        )


@action()
def start_grading(
    *,
    actor: Actor,
    agent: Agent,
    version: Version,
    subject: SubjectSpec,
    graders: Sequence[User],
    from_last: bool = False,
) -> Evaluation:
    """Starts a draft and assigns its graders. A copy of an open draft is refused, as from a double click."""
    actor.require_editor()
    if not graders:
        raise Refused(_("An evaluation has one grader or two."))
    refuse_second_draft(agent, version, subject)
    evaluation = start_evaluation(actor=actor, agent=agent, version=version, subject=subject)
    for grader in graders:
        assign_grader(actor=actor, evaluation=evaluation, grader=grader, from_last=from_last)
    return evaluation


@action()
def carry_forward(
    *, actor: Actor, agents: Sequence[Agent], version: Version, graders: Sequence[User], provenance: str = ""
) -> list[Evaluation]:
    """Regrades what each agent's last evaluation graded, under another methodology version."""
    actor.require_editor()
    started = []
    for agent in agents:
        if (last := last_evaluation(agent)) is None:
            raise Refused(_("%(agent)s has no published evaluation to start from.") % {"agent": agent.name})
        kept = {name: getattr(last, name) for name in CARRIED_FORWARD}
        subject = SubjectSpec.checked({**kept, "provenance": provenance})
        started.append(
            start_grading(
                actor=actor, agent=agent, version=version, subject=subject, graders=graders, from_last=True
            )
        )
    return started


@action()
def reassign(*, actor: Actor, assignment: Assignment, grader: User) -> None:
    """Hands an assignment to another grader, who takes over the drafts and must confirm each."""
    seat = _open_seat(actor, assignment)
    if seat.submitted:
        raise Refused(_("These answers have been submitted. Send them back before reassigning them."))
    if seat.grader == grader:
        return
    handle = _handle_of_newcomer(grader, seat.evaluation.assignments.exclude(pk=seat.pk))
    replaced = seat.grader.handle.name
    append(actor, entries.GRADER_REASSIGNED.event(seat.evaluation, grader=handle, replaces=replaced))
    seat.former_graders.add(seat.grader)
    seat.grader = grader
    seat.save()
    seat.checks.filter(unsealed=True).update(confirmed=False)
    tell_grader(actor, grader)


@action()
def unassign(*, actor: Actor, assignment: Assignment) -> None:
    """Removes one grader of two, and discards that grader's drafts."""
    seat = _open_seat(actor, assignment)
    evaluation = seat.evaluation
    if seat.ever_submitted:
        raise Refused(_("Submitted answers stay on record, so this grader cannot be taken off."))
    if evaluation.assignments.count() == 1:
        raise Refused(_("This is the only grader. Reassign the work, or abandon the evaluation."))
    append(actor, entries.GRADER_UNASSIGNED.event(evaluation, grader=seat.grader.handle.name))
    seat.delete()
    settle(evaluation)


@action()
def send_back(*, actor: Actor, assignment: Assignment, reason: str) -> None:
    """Reopens a grader's answers. Nothing can be published until they submit again."""
    seat = _open_seat(actor, assignment)
    evaluation = seat.evaluation
    if not seat.submitted:
        raise Refused(_("This grader is still at work."))
    if not all(other.ever_submitted for other in evaluation.assignments.all()):
        raise Refused(_("Wait until both graders have submitted."))
    reason = checked_reason(reason)
    event = entries.CHECKS_RETURNED.event(evaluation, grader=seat.grader.handle.name, reason=reason)
    seat.returned = append(actor, event)
    seat.submitted, seat.return_reason = False, reason
    seat.save()
    tell_grader(actor, seat.grader)
    settle(evaluation)


@action()
def describe_draft(*, actor: Actor, evaluation: Evaluation, subject: SubjectSpec) -> None:
    """Changes what a draft says was graded. Until publication, the ledger names only the changed fields."""
    actor.require_editor()
    require_draft(evaluation)
    evaluation.refresh_from_db()
    if evaluation.report_id and subject.product_version != evaluation.product_version:
        raise Refused(
            _("The lab report is of version %(version)s. To grade another version, start a new evaluation.")
            % {"version": evaluation.product_version}
        )
    fields = subject.model_dump(exclude_none=True) | subject.model_dump(
        include={"released"}, exclude_unset=True
    )
    if changed := {name: text for name, text in fields.items() if text != getattr(evaluation, name)}:
        append(actor, entries.EVALUATION_DESCRIBED.event(evaluation, fields=sorted(changed)))
        Evaluation.objects.filter(pk=evaluation.pk).update(**changed)
        evaluation.refresh_from_db()
