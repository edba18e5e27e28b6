"""What each kind of entry is called, and its sentence. A placeholder is the name of one of its facts."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Wording(NamedTuple):
    label: StrOrPromise
    sentence: StrOrPromise


WORDINGS = {
    "index.described": Wording(_("Index settings"), _("The index’s name, description or settings were set.")),
    "methodology.published": Wording(_("Methodology published"), _("Methodology %(version)s was published.")),
    "methodology.translated": Wording(
        _("Methodology translated"),
        _("A translation of methodology %(version)s was published (%(language)s)."),
    ),
    "agent.registered": Wording(_("Agent added"), _("%(agent)s was added to the index.")),
    "agent.renamed": Wording(_("Agent renamed"), _("The agent now called %(agent)s was renamed.")),
    "agent.described": Wording(_("Agent described"), _("The description of %(agent)s was changed.")),
    "evaluation.started": Wording(
        _("Evaluation started"),
        _("Grading began on %(evaluation)s of %(agent)s, under methodology %(methodology)s."),
    ),
    "evaluation.described": Wording(
        _("Evaluation described"),
        _("The details of %(evaluation)s of %(agent)s were changed before publication."),
    ),
    "evaluation.abandoned": Wording(
        _("Evaluation abandoned"), _("An editor abandoned %(evaluation)s of %(agent)s, unpublished.")
    ),
    "grader.assigned": Wording(
        _("Grader assigned"), _("A grader was assigned to %(evaluation)s of %(agent)s.")
    ),
    "grader.reassigned": Wording(
        _("Grader replaced"), _("One grader took over from another on %(evaluation)s of %(agent)s.")
    ),
    "grader.unassigned": Wording(
        _("Grader taken off"), _("A grader was taken off %(evaluation)s of %(agent)s.")
    ),
    "check.submitted": Wording(
        _("Check submitted"), _("A check was submitted for %(evaluation)s of %(agent)s.")
    ),
    "checks.returned": Wording(
        _("Checks returned"), _("An editor sent a grader’s checks back on %(evaluation)s of %(agent)s.")
    ),
    "ruling.made": Wording(_("Ruling"), _("An editor ruled on an answer in %(evaluation)s of %(agent)s.")),
    "maker.invited": Wording(
        _("Maker invited"), _("The maker was invited to reply to the draft of %(evaluation)s of %(agent)s.")
    ),
    "invitation.revoked": Wording(
        _("Invitation revoked"),
        _("The maker’s invitation to reply to %(evaluation)s of %(agent)s was revoked."),
    ),
    "maker.replied": Wording(
        _("Maker’s reply"), _("The maker replied to the draft of %(evaluation)s of %(agent)s.")
    ),
    "evaluation.published": Wording(
        _("Evaluation published"),
        _("%(agent)s was scored under methodology %(methodology)s, in %(evaluation)s, dated %(date)s."),
    ),
    "correction.published": Wording(
        _("Correction"), _("A correction to %(evaluation)s of %(agent)s was published, dated %(date)s.")
    ),
    "evaluation.withdrawn": Wording(
        _("Evaluation withdrawn"), _("From %(date)s, %(evaluation)s of %(agent)s is withdrawn.")
    ),
    "statement.published": Wording(
        _("Maker’s statement"), _("The maker’s statement on %(evaluation)s of %(agent)s was published.")
    ),
    "challenge.received": Wording(
        _("Challenge received"),
        _("A reader sent challenge %(challenge)s, to %(item)s in %(evaluation)s of %(agent)s."),
    ),
    "challenge.upheld": Wording(
        _("Challenge upheld"),
        _("Challenge %(challenge)s, to %(item)s in %(evaluation)s of %(agent)s, was upheld."),
    ),
    "challenge.declined": Wording(
        _("Challenge declined"),
        _("Challenge %(challenge)s, to %(item)s in %(evaluation)s of %(agent)s, was declined."),
    ),
    "stream.published": Wording(
        _("Outcome stream published"), _("The outcome stream %(stream)s of %(agent)s was published.")
    ),
    "batch.published": Wording(
        _("Outcomes added"),
        _("Lines were added to the stream %(stream)s of %(agent)s: %(passed)s of %(total)s passed."),
    ),
    "upload.refused": Wording(
        _("Outcomes refused"),
        _(
            "A file for the stream %(stream)s of %(agent)s was refused for rewriting verdicts "
            "(changed: %(changed)s; dropped: %(dropped)s)."
        ),
    ),
    "lines.redacted": Wording(
        _("Outcome texts redacted"),
        _("The texts of some lines in the stream %(stream)s of %(agent)s were erased. Their verdicts stay."),
    ),
    "claim.recorded": Wording(
        _("Maker’s claim"),
        _("The maker’s claim “%(claim)s” was set against the stream %(stream)s of %(agent)s."),
    ),
    "claim.withdrawn": Wording(
        _("Claim withdrawn"),
        _("The claim about %(agent)s that was recorded in entry %(entry)s was withdrawn."),
    ),
    "entry.redacted": Wording(_("Redaction"), _("The body of entry %(entry)s was erased.")),
    "log.continued": Wording(
        _("Break in the log"),
        _("The log broke off as %(old_origin)s, and continues under a new key as %(origin)s."),
    ),
}
UNKNOWN = Wording(_("Other entry"), _("An entry of the kind “%(kind)s” was recorded."))
