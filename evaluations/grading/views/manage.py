"""An editor's forms for starting a draft and for changing who grades it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint, FormFingerprint
from desk.forms import DeskForm, ReasonForm, posted
from desk.pages import done, form_page, locked_when_posted
from desk.rights import actor_of
from evaluations.drafts import abandon_evaluation
from evaluations.grading import assigning
from evaluations.grading.forms import CarryForwardForm, GraderForm, StartForm, SubjectForm
from evaluations.grading.models import Assignment
from evaluations.grading.views.pages import find_evaluation, step_page, to_overview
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
        return done(request, _("Evaluations started: %(count)d.") % {"count": len(started)})

    return form_page(
        request,
        CarryForwardForm(posted(request), version=version),
        perform,
        _("Regrade under methodology %(label)s") % {"label": version.label},
        fingerprint=Fingerprint([Fact(_("Methodology version"), version.label)]),
        lede=_("Answers to unchanged items carry forward as drafts. Changed items must be graded again."),
        button=_("Start"),
        under=Evaluation,
    )


@locked_when_posted
def describe(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)

    def perform(form: SubjectForm) -> HttpResponse:
        assigning.describe_draft(actor=actor_of(request), evaluation=evaluation, subject=form.subject())
        return to_overview(evaluation)

    form = SubjectForm(
        posted(request), initial={name: getattr(evaluation, name) for name in SubjectForm.base_fields}
    )
    return form_page(
        request, form, perform, _("What is graded"), fingerprint=FormFingerprint(form), evaluation=evaluation
    )


@locked_when_posted
def abandon(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    lede = _("This is final. Your reason is public at once, and the answers stay sealed for good.")
    page = {"title": _("Abandon this evaluation"), "lede": lede, "button": _("Abandon"), "is_final": True}
    return step_page(request, find_evaluation(evaluation_id), abandon_evaluation, ReasonForm, **page)


@locked_when_posted
def assign(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    page = {"title": _("Add a grader"), "button": _("Assign")}
    return step_page(request, find_evaluation(evaluation_id), assigning.assign_grader, GraderForm, **page)


@locked_when_posted
def reassign(request: HttpRequest, assignment_id: int) -> HttpResponse:
    seat = get_object_or_404(Assignment, pk=assignment_id)
    page = {
        "title": _("Reassign the work of %(name)s") % {"name": seat.grader},
        "lede": _("The new grader takes over the saved drafts, and must confirm each one."),
    }
    return step_page(request, seat, assigning.reassign, GraderForm, button=_("Reassign"), **page)


@locked_when_posted
def unassign(request: HttpRequest, assignment_id: int) -> HttpResponse:
    seat = get_object_or_404(Assignment, pk=assignment_id)
    page = {
        "title": _("Go on without %(name)s") % {"name": seat.grader},
        "lede": _("Their drafts are discarded, and the other grader’s answers stand alone."),
        "button": _("Remove this grader"),
    }
    return step_page(request, seat, assigning.unassign, DeskForm, is_final=True, **page)


@locked_when_posted
def send_back(request: HttpRequest, assignment_id: int) -> HttpResponse:
    seat = get_object_or_404(Assignment, pk=assignment_id)
    page = {
        "title": _("Send the answers back to %(name)s") % {"name": seat.grader},
        "lede": _("Say what to look at again. The grader sees it now, and the public once it is published."),
    }
    return step_page(request, seat, assigning.send_back, ReasonForm, button=_("Send back"), **page)
