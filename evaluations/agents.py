"""Finding, adding and describing agents."""

from collections import defaultdict

from django.utils.translation import gettext as _

from evaluations.entries import AGENT_DESCRIBED, AGENT_REGISTERED, AGENT_RENAMED
from evaluations.models import Agent, AgentName
from evaluations.rules import checked_reason
from evaluations.specs import AgentSpec
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action, append
from methodology.guards import GuardedQuerySet
from methodology.names import Directory, comparable, unused_slug


def agent_directory() -> Directory[Agent]:
    """Finds agents by slug, name or former name."""
    names = defaultdict(list)
    for agent_id, name in AgentName.objects.reverse().values_list("agent", "name"):
        names[agent_id].append(name)
    return Directory("agent", ((agent.slug, names[agent.pk], agent) for agent in Agent.objects.all()))


def _refuse_taken_name(name: str, slug: str) -> None:
    wanted = comparable(name)
    for owner, taken in AgentName.objects.exclude(agent__slug=slug).values_list("agent__slug", "name"):
        if comparable(taken) == wanted:
            raise Refused(
                _("The name “%(name)s” already finds the agent %(slug)s.") % {"name": name, "slug": owner}
            )


@action()
def register_agent(*, actor: Actor, spec: AgentSpec) -> Agent:
    actor.require_editor()
    slugs = set(Agent.objects.values_list("slug", flat=True))
    if spec.slug in slugs:
        raise Refused(_("The slug %(slug)s is taken.") % {"slug": spec.slug})
    slug = spec.slug or unused_slug(spec.name, slugs)
    _refuse_taken_name(spec.name, slug)
    description = spec.model_dump(exclude={"slug"})
    entry = append(actor, AGENT_REGISTERED.event(None, {"agent": slug}, **description))
    agent = Agent.objects.create(slug=slug, entry=entry, **description)
    agent.names.create(name=spec.name, entry=entry)
    return agent


@action()
def describe_agent(*, actor: Actor, agent: Agent, spec: AgentSpec, reason: str) -> Agent:
    """Renames an agent, or changes what is said of it. The slug is permanent."""
    actor.require_editor()
    agent.refresh_from_db()
    description = spec.model_dump(exclude={"slug"})
    if "licence" not in spec.model_fields_set:
        # A caller that is older than this field must not erase it.
        description["licence"] = agent.licence
    if all(getattr(agent, name) == value for name, value in description.items()):
        return agent
    _refuse_taken_name(spec.name, agent.slug)
    renamed = spec.name != agent.name
    record = AGENT_RENAMED if renamed else AGENT_DESCRIBED
    entry = append(
        actor, record.event(None, {"agent": agent.slug}, **description, reason=checked_reason(reason))
    )
    GuardedQuerySet(Agent).filter(pk=agent.pk).update_published(entry=entry, **description)
    if renamed:
        agent.names.create(name=spec.name, entry=entry)
    agent.refresh_from_db()
    return agent


@action()
def state_licence(*, actor: Actor, agent: Agent, licence: str, reason: str) -> Agent:
    """Sets an agent's licence, and keeps the rest of its description."""
    agent.refresh_from_db()
    description = {name: getattr(agent, name) for name in AgentSpec.model_fields} | {"licence": licence}
    return describe_agent(actor=actor, agent=agent, spec=AgentSpec.checked(description), reason=reason)
