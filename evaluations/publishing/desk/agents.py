"""Adding, renaming and describing agents."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from evaluations.agents import describe_agent, register_agent
from evaluations.models import Agent
from evaluations.publishing.desk.forms import AgentChangeForm, AgentForm
from ledger.desk import actor_of, desk_page
from methodology.forms import refusal_shown_on


def _saved(request: HttpRequest, agent: Agent) -> HttpResponse:
    messages.success(request, _("%(agent)s is saved, and recorded in the ledger.") % {"agent": agent})
    return redirect("admin:evaluations_agent_changelist")


def add_agent(request: HttpRequest) -> HttpResponse:
    form = AgentForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            return _saved(request, register_agent(actor=actor_of(request), spec=form.spec()))
    return desk_page(request, "publishing/agent.html", _("Add an agent"), form=form)


def change_agent(request: HttpRequest, agent_id: int) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)
    form = AgentChangeForm(request.POST or None, initial=vars(agent))
    if form.is_valid():
        with refusal_shown_on(form):
            reason = form.cleaned_data["reason"]
            return _saved(
                request, describe_agent(actor=actor_of(request), agent=agent, spec=form.spec(), reason=reason)
            )
    evaluations = agent.evaluations.select_related("version", "withdrawal").order_by("-pk")
    return desk_page(request, "publishing/agent.html", agent, form=form, agent=agent, evaluations=evaluations)
