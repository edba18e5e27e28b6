"""An editor's forms for starting a draft and for changing who grades it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.forms import DeskForm, ReasonForm, posted
from desk.pages import form_page
from desk.rights import actor_of
from evaluations.drafts import abandon_evaluation
from evaluations.grading import assigning
from evaluations.grading.forms import CarryForwardForm, GraderForm, StartForm, SubjectForm
from evaluations.grading.models import Assignment
from evaluations.grading.views.pages import find_evaluation, to_overview
from evaluations.models import Evaluation
from methodology.versions import published_versions


def start(request: HttpRequest) -> HttpResponse:
    def perform(form: StartForm) -> HttpResponse:
        evaluation = assigning.start_grading(
            actor=actor_of(request),
            agent=form.cleaned_data["agent"],
            version=form.cleaned_data["version"],
            subject=form.subject(),
            graders=form.graders(),
            from_last=form.cleaned_data["from_last"],
        )
        messages.success(request, _("The evaluation has started, and is in its graders’ queues."))
        return to_overview(evaluation)

    return form_page(
        request,
        StartForm(posted(request), initial={"agent": request.GET.get("agent")}),
        perform,
        _("Start an evaluation"),
        lede=_("The ledger shows at once that it has started. Its answers stay sealed until you publish it."),
        button=_("Start"),
        under=Evaluation,
    )


def carry_forward(request: HttpRequest) -> HttpResponse:
    if (version := published_versions().last()) is None:
        raise Http404

    def perform(form: CarryForwardForm) -> HttpResponse:
        started = assigning.carry_forward(
            actor=actor_of(request),
            agents=form.cleaned_data["agents"],
            version=version,
            graders=form.graders(),
            provenance=form.cleaned_data["provenance"],
        )
        messages.success(request, _("Evaluations started: %(count)d.") % {"count": len(started)})
        return redirect("admin:index")

    return form_page(
        request,
        CarryForwardForm(posted(request), version=version),
        perform,
        _("Regrade under methodology %(label)s") % {"label": version.label},
        lede=_("Answers to unchanged items carry forward as drafts. Changed items must be graded again."),
        button=_("Start"),
        under=Evaluation,
    )


def describe(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)

    def perform(form: SubjectForm) -> HttpResponse:
        assigning.describe_draft(actor=actor_of(request), evaluation=evaluation, subject=form.subject())
        return to_overview(evaluation)

    form = SubjectForm(
        posted(request), initial={name: getattr(evaluation, name) for name in SubjectForm.base_fields}
    )
    return form_page(request, form, perform, _("What is graded"), evaluation=evaluation, button=_("Save"))


def abandon(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)

    def perform(form: ReasonForm) -> HttpResponse:
        abandon_evaluation(actor=actor_of(request), evaluation=evaluation, reason=form.cleaned_data["reason"])
        return to_overview(evaluation)

    return form_page(
        request,
        ReasonForm(posted(request)),
        perform,
        _("Abandon this evaluation"),
        evaluation=evaluation,
        lede=_("This is final. Your reason is public at once, and the answers stay sealed for good."),
        button=_("Abandon"),
        is_final=True,
    )


def assign(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)

    def perform(form: GraderForm) -> HttpResponse:
        assigning.assign_grader(
            actor=actor_of(request), evaluation=evaluation, grader=form.cleaned_data["grader"]
        )
        return to_overview(evaluation)

    form = GraderForm(posted(request))
    return form_page(request, form, perform, _("Add a grader"), evaluation=evaluation, button=_("Assign"))


def reassign(request: HttpRequest, assignment_id: int) -> HttpResponse:
    seat = get_object_or_404(Assignment, pk=assignment_id)

    def perform(form: GraderForm) -> HttpResponse:
        assigning.reassign(actor=actor_of(request), assignment=seat, grader=form.cleaned_data["grader"])
        return to_overview(seat.evaluation)

    return form_page(
        request,
        GraderForm(posted(request)),
        perform,
        _("Reassign the work of %(name)s") % {"name": seat.grader},
        evaluation=seat.evaluation,
        lede=_("The new grader takes over the saved drafts, and must confirm each one."),
        button=_("Reassign"),
    )


def unassign(request: HttpRequest, assignment_id: int) -> HttpResponse:
    seat = get_object_or_404(Assignment, pk=assignment_id)

    def perform(form: DeskForm) -> HttpResponse:
        assigning.unassign(actor=actor_of(request), assignment=seat)
        return to_overview(seat.evaluation)

    return form_page(
        request,
        DeskForm(posted(request)),
        perform,
        _("Go on without %(name)s") % {"name": seat.grader},
        evaluation=seat.evaluation,
        lede=_("Their drafts are discarded, and the other grader’s answers stand alone."),
        button=_("Remove this grader"),
        is_final=True,
    )


def send_back(request: HttpRequest, assignment_id: int) -> HttpResponse:
    seat = get_object_or_404(Assignment, pk=assignment_id)

    def perform(form: ReasonForm) -> HttpResponse:
        assigning.send_back(actor=actor_of(request), assignment=seat, reason=form.cleaned_data["reason"])
        return to_overview(seat.evaluation)

    return form_page(
        request,
        ReasonForm(posted(request)),
        perform,
        _("Send the answers back to %(name)s") % {"name": seat.grader},
        evaluation=seat.evaluation,
        lede=_("Say what to look at again. The grader sees it now, and the public once it is published."),
        button=_("Send back"),
    )
