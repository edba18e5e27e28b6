"""Attaching a lab report to a draft at the desk."""

from django.utils.translation import gettext as _

from evaluations.drafts import require_draft
from evaluations.grading.settling import cases_of, settle
from evaluations.models import Evaluation, LabReport
from evaluations.tried import JudgedReport, store_report
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action


@action()
def attach_report(
    *, actor: Actor, evaluation: Evaluation, content: bytes, replaces: int | None = None
) -> LabReport:
    """Lets a report's verdicts decide their items. Attaching the same report again changes nothing.

    `replaces` is the id of the report that the editor saw on the draft, if there was one.
    """
    actor.require_editor()
    require_draft(evaluation)
    evaluation.refresh_from_db()
    judged = JudgedReport.of(content)
    judged.require_subject(evaluation.agent.slug, evaluation.product_version, evaluation.version)
    if evaluation.reports.filter(hash=judged.hash, content=b"").exists():
        raise Refused(_("This very report has been redacted. Attach one without the text that had to go."))
    if evaluation.report and evaluation.report.hash == judged.hash:
        return evaluation.report
    if evaluation.report_id != replaces:
        raise Refused(_("Another report was attached after you opened this page. Look at it first."))

    is_imported = evaluation.answers.exists() and not evaluation.assignments.exists()
    store_report(actor, evaluation, judged)
    if is_imported:
        _refuse_gaps(evaluation)
    if is_imported or evaluation.assignments.exists():
        settle(evaluation)
    assert evaluation.report
    return evaluation.report


def _refuse_gaps(evaluation: Evaluation) -> None:
    """An imported draft has no grader, who could answer what only the earlier report decided."""
    if gaps := [case.item.title for case in cases_of(evaluation) if not case.outcome]:
        raise Refused(
            _(
                "The earlier report decides “%(item)s”, and this one does not. "
                "Abandon the draft, and import it again with an answer to that item."
            )
            % {"item": gaps[0]}
        )
