"""An editor reads a nomination, and accepts or declines it."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.forms import posted, refusal_shown_on, refusal_told
from desk.pages import desk_page, form_page
from desk.rights import actor_of
from evaluations.agents import agent_directory
from evaluations.grading.views.pages import to_overview
from evaluations.models import Agent
from evaluations.nominations import actions
from evaluations.nominations.forms import AcceptForm, DeclineForm
from evaluations.nominations.models import Nomination
from evaluations.publishing.desk.forms import AgentForm
from evaluations.specs import SubjectSpec
from ledger.errors import Refused


def _known_agent(nomination: Nomination) -> Agent | None:
    with suppress(Refused):
        return agent_directory().get(nomination.name)
    return None


def review(request: HttpRequest, nomination_id: int) -> HttpResponse:
    nomination = get_object_or_404(Nomination, pk=nomination_id)
    actor, step = actor_of(request), request.POST.get("step")
    form = DeclineForm(request.POST if step == "decline" else None)
    if form.is_valid():
        with refusal_shown_on(form):
            actions.decline_nomination(actor=actor, nomination=nomination, **form.cleaned_data)
            return redirect(request.path)
    if step == "forget":
        with refusal_told(request):
            actions.forget_sender(actor=actor, nomination=nomination)
        return redirect(request.path)
    known = _known_agent(nomination) if nomination.is_waiting else None
    return desk_page(
        request, "nominations/review.html", nomination, nomination=nomination, form=form, known=known
    )


def accept(request: HttpRequest, nomination_id: int) -> HttpResponse:
    nomination, data = get_object_or_404(Nomination, pk=nomination_id), posted(request)
    if data is None and not nomination.is_waiting:
        messages.info(request, _("This nomination has already been accepted or declined."))
        return redirect("desk_nomination", nomination.pk)
    sent = {"name": nomination.name, "url": next((link["url"] for link in nomination.links), "")}
    new_agent = AgentForm(data, prefix="new", initial=sent, use_required_attribute=False)
    if data and data.get("agent"):
        new_agent.fields["name"].required = False

    def perform(form: AcceptForm) -> HttpResponse:
        typed = form.cleaned_data
        if not (typed["agent"] or new_agent.is_valid()):
            raise Refused(_("Choose an agent, or describe the new one."))
        evaluation = actions.accept_nomination(
            actor=actor_of(request),
            nomination=nomination,
            agent=typed["agent"] or new_agent.spec(),
            version=typed["version"],
            subject=SubjectSpec.checked({name: typed[name] for name in ("product_version", "provenance")}),
            graders=form.graders(),
            from_last=typed["from_last"],
        )
        messages.success(request, _("The evaluation has started, and is in its graders’ queues."))
        return to_overview(evaluation)

    return form_page(
        request,
        AcceptForm(data, initial={"agent": _known_agent(nomination)}),
        perform,
        _("Accept the nomination"),
        "nominations/accept.html",
        nomination=nomination,
        new_agent=new_agent,
        lede=_("The ledger shows at once that it has started. Its answers stay sealed until you publish it."),
        button=_("Start"),
    )
