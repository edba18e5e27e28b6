"""The kinds of entry that the graders' desk writes."""

from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from evaluations import entries as core
from evaluations.entries import draft_step, of_evaluation
from evaluations.grading.models import Assignment, Check, Invitation, Reply, Ruling
from ledger.records import GIVEN, Holding, Record, columns

# An import submits checks too, so that kind is declared lower down. Only the desk keeps graders' own rows.
core.CHECK_SUBMITTED.copies.append(core.check_holding(Check, edited=Q(unsealed=True)))

EVALUATION_DESCRIBED = draft_step(
    "evaluation.described",
    _("Evaluation described"),
    _("The details of %(evaluation)s of %(agent)s were changed before publication."),
    codes={"fields": GIVEN},
)
GRADER_ASSIGNED = draft_step(
    "grader.assigned",
    _("Grader assigned"),
    _("A grader was assigned to %(evaluation)s of %(agent)s."),
    codes=columns(grader=GIVEN, starts_from=GIVEN),
)
GRADER_REASSIGNED = draft_step(
    "grader.reassigned",
    _("Grader replaced"),
    _("One grader took over from another on %(evaluation)s of %(agent)s."),
    codes=columns(grader=GIVEN, replaces=GIVEN),
)
GRADER_UNASSIGNED = draft_step(
    "grader.unassigned",
    _("Grader taken off"),
    _("A grader was taken off %(evaluation)s of %(agent)s."),
    codes={"grader": GIVEN},
)
CHECKS_RETURNED = draft_step(
    "checks.returned",
    _("Checks returned"),
    _("An editor sent a grader’s checks back on %(evaluation)s of %(agent)s."),
    texts=("reason",),
    codes={"grader": GIVEN},
    sealed="evaluation",
    copies=[
        Holding(
            Assignment, ("return_reason",), F("returned"), lambda row, body: {"return_reason": body["reason"]}
        )
    ],
)
RULING_MADE = Record(
    "ruling.made",
    _("Ruling"),
    _("An editor ruled on an answer in %(evaluation)s of %(agent)s."),
    Ruling,
    of_evaluation(),
    texts=(*core.CHECK_TEXTS, "reason"),
    codes=core.CHECK_CODES,
    older=core.CHECK_DEFAULTS,
    sealed="evaluation",
    copies=[core.ANSWERS],
)
MAKER_INVITED = Record(
    "maker.invited",
    _("Maker invited"),
    _("The maker was invited to reply to the draft of %(evaluation)s of %(agent)s."),
    Invitation,
    of_evaluation() | columns("expires"),
)
INVITATION_REVOKED = Record(
    "invitation.revoked",
    _("Invitation revoked"),
    _("The maker’s invitation to reply to %(evaluation)s of %(agent)s was revoked."),
    Invitation,
    of_evaluation() | {"invitation": "entry"},
    link="revoked",
)
MAKER_REPLIED = Record(
    "maker.replied",
    _("Maker’s reply"),
    _("The maker replied to the draft of %(evaluation)s of %(agent)s."),
    Reply,
    of_evaluation(),
    texts=("text",),
    codes=columns(item="item__key", draft_answer="draft_value"),
    sealed="evaluation",
)
