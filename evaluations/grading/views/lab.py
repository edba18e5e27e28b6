"""An editor's page for attaching a lab report to a draft."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from desk.forms import posted
from desk.pages import done, form_page
from desk.rights import actor_of
from evaluations.grading.attaching import attach_report
from evaluations.grading.forms import ReportForm
from evaluations.grading.views.pages import find_evaluation
from evaluations.lab.limits import REPORT_BYTES


def attach(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)
    if not evaluation.version.trials:
        raise Http404

    def perform(form: ReportForm) -> HttpResponse:
        report = attach_report(
            actor=actor_of(request),
            # Its own copy, so that a refusal shows the draft as it still is.
            evaluation=find_evaluation(evaluation_id),
            content=form.cleaned_data["file"].read(REPORT_BYTES + 1),
            replaces=form.cleaned_data["replaces"],
        )
        told = _("The report is attached. Items that it decides: %(count)d.") % {
            "count": report.checks.count()
        }
        return done(request, told, "admin:evaluations_evaluation_change", evaluation.pk)

    form = ReportForm(posted(request), request.FILES or None)
    title = _("Replace the lab report") if evaluation.report_id else _("Attach a lab report")
    return form_page(
        request, form, perform, title, "grading/attach.html", evaluation=evaluation, button=_("Attach")
    )
