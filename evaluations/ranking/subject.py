"""The agent and the evaluation that an address under `/agents/` names."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404

from evaluations.latest import latest_of
from evaluations.models import Agent, Evaluation
from evaluations.ranking.records import names_seen, redacted
from evaluations.standings import Standing
from evaluations.viewpoint import Viewpoint
from methodology.names import is_id


@dataclass(frozen=True)
class Subject:
    # It has the name that it had then.
    agent: Agent
    names: list[Any]
    # Its published evaluations by number, in the ledger's order.
    evaluations: dict[int, Evaluation]

    def shown(self, standing: Standing | None) -> Evaluation:
        """The evaluation that counts. With every one withdrawn, the latest stays on view."""
        if standing:
            return self.evaluations[standing.evaluation_id]
        return latest_of(list(self.evaluations.values()))


def find_subject(slug: str, viewpoint: Viewpoint) -> Subject | None:
    """None if no agent has this slug. An agent that the viewpoint cannot see yet is a 404."""
    agent = Agent.objects.annotate(redacted=redacted()).filter(slug=slug).first() if is_id(slug) else None
    if agent is None:
        return None
    names = list(names_seen(viewpoint).filter(agent=agent))
    if not names:
        raise Http404
    agent.name = names[-1].name
    published = viewpoint.evaluations().filter(agent=agent).select_related("entry", "version__entry")
    evaluations = published.annotate(redacted=redacted()).order_by("entry")
    return Subject(agent, names, {evaluation.pk: evaluation for evaluation in evaluations})
