"""Adding, renaming and describing agents."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from desk.fingerprints import FormFingerprint
from desk.forms import posted
from desk.pages import done, form_page, locked_when_posted, unchanged
from desk.rights import actor_of
from evaluations.agents import describe_agent, register_agent
from evaluations.grading.inheriting import last_evaluation
from evaluations.models import Agent
from evaluations.publishing.desk.forms import AgentChangeForm, AgentForm

AGENTS = "admin:evaluations_agent_changelist"


def _saved(request: HttpRequest, agent: Agent) -> HttpResponse:
    return done(request, _("%(agent)s is saved, and recorded in the ledger.") % {"agent": agent}, AGENTS)


def add_agent(request: HttpRequest) -> HttpResponse:
    def perform(form: AgentForm) -> HttpResponse:
        return _saved(request, register_agent(actor=actor_of(request), spec=form.spec()))

    return form_page(request, AgentForm(posted(request)), perform, _("Add an agent"), under=Agent)


@locked_when_posted
def change_agent(request: HttpRequest, agent_id: int) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)

    def perform(form: AgentChangeForm) -> HttpResponse:
        reason, before = form.cleaned_data["reason"], agent.entry_id
        describe_agent(actor=actor_of(request), agent=agent, spec=form.spec(), reason=reason)
        return unchanged(request, AGENTS) if agent.entry_id == before else _saved(request, agent)

    form = AgentChangeForm(posted(request), initial=vars(agent))
    evaluations = agent.evaluations.select_related("version", "withdrawal").order_by("-pk")
    return form_page(
        request,
        form,
        perform,
        agent,
        "publishing/agent.html",
        fingerprint=FormFingerprint(form),
        agent=agent,
        evaluations=evaluations,
        last=last_evaluation(agent),
    )
