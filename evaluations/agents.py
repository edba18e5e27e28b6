"""Finding, adding and describing agents."""

from collections import defaultdict

from django.utils.translation import gettext as _

from evaluations.entries import AGENT_DESCRIBED, AGENT_REGISTERED, AGENT_RENAMED
from evaluations.models import Agent, AgentName
from evaluations.rules import checked_reason
from evaluations.specs import AgentSpec
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.inserting import insert_rows
from ledger.writing import Appender, action, append, appending
from methodology.guards import GuardedQuerySet
from methodology.names import Directory, comparable, unused_slug


def agent_directory() -> Directory[Agent]:
    """Finds agents by slug, name or former name."""
    names = defaultdict(list)
    for agent_id, name in AgentName.objects.reverse().values_list("agent", "name"):
        names[agent_id].append(name)
    return Directory("agent", ((agent.slug, names[agent.pk], agent) for agent in Agent.objects.all()))


class TakenNames:
    """The slugs and names in use, read once, so that many new agents can be checked against them."""

    def __init__(self) -> None:
        self._slugs = set(Agent.objects.values_list("slug", flat=True))
        self._owners: dict[str, list[str]] = defaultdict(list)
        for owner, name in AgentName.objects.values_list("agent__slug", "name"):
            self._owners[comparable(name)].append(owner)

    def take(self, name: str, slug: str) -> None:
        """Refuses a name that finds another agent."""
        owners = self._owners[comparable(name)]
        if others := [owner for owner in owners if owner != slug]:
            raise Refused(
                _("The name “%(name)s” already finds the agent %(slug)s.") % {"name": name, "slug": others[0]}
            )
        owners.append(slug)
        self._slugs.add(slug)

    def unsaved_agent(self, spec: AgentSpec) -> Agent:
        if spec.slug in self._slugs:
            raise Refused(_("The slug %(slug)s is taken.") % {"slug": spec.slug})
        slug = spec.slug or unused_slug(spec.name, self._slugs)
        self.take(spec.name, slug)
        return Agent(slug=slug, **spec.model_dump(exclude={"slug"}))


def register_agent(*, actor: Actor, spec: AgentSpec) -> Agent:
    actor.require_editor()
    with appending(actor) as log:
        return store_agent(log, TakenNames().unsaved_agent(spec))


def store_agent(log: Appender, agent: Agent) -> Agent:
    description = {name: getattr(agent, name) for name in AGENT_REGISTERED.texts}
    agent.entry = log.append(AGENT_REGISTERED.event(None, {"agent": agent.slug}, **description))
    agent.save()
    insert_rows(AgentName, [{"agent_id": agent.pk, "name": agent.name, "entry_id": agent.entry_id}])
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
    if renamed := spec.name != agent.name:
        TakenNames().take(spec.name, agent.slug)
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
