"""The ranking: which evaluation counts for each agent, and where that puts it."""

import datetime
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from evaluations.latest import latest_first
from evaluations.models import Agent, AgentName, Score
from evaluations.specs import MODEL_LABELLED
from evaluations.viewpoint import NOW, Viewpoint
from ledger.remembering import remembered
from methodology.models import Version
from methodology.scoring import Result, best_first, ranks, score
from methodology.versions import find_version


@dataclass
class Standing:
    """One agent's score in force. Answers are unpacked and axes scored only for the rows that are shown."""

    agent_id: int
    slug: str
    name: str
    maker: str
    category: str
    evaluation_id: int
    date: datetime.date
    provenance: str
    marks: str
    overall: Fraction | None
    low: Fraction | None
    high: Fraction | None
    version: Version
    rank: int | None = None
    # Whether the evaluation has a lab report.
    has_report: bool = False
    # Of the answers that were carried over: the oldest last check, and whether any was tried.
    carried_since: datetime.date | None = None
    keeps_trials: bool = False

    @property
    def has_trials(self) -> bool:
        return self.has_report or self.keeps_trials

    @property
    def model_labelled(self) -> bool:
        return self.provenance == MODEL_LABELLED

    @cached_property
    def answers(self) -> dict[str, str]:
        return self.version.scheme.unpack(self.marks)

    @cached_property
    def result(self) -> Result:
        return score(self.version.scheme, self.answers)


@dataclass(frozen=True)
class Ranking:
    # With nothing evaluated yet, the newest published version, if there is one.
    version: Version | None
    ranked: list[Standing]
    # Agents not yet graded under `version`, with their last scores.
    unranked: list[Standing]

    def find(self, slug: str) -> Standing | None:
        return self._by_slug.get(slug)

    @cached_property
    def _by_slug(self) -> dict[str, Standing]:
        return {standing.slug: standing for standing in self.ranked + self.unranked}

    @cached_property
    def _lows(self) -> list[tuple[float, Fraction | int]]:
        return sorted(best_first(standing.low) for standing in self.ranked)

    @cached_property
    def _highs(self) -> list[tuple[float, Fraction | int]]:
        return sorted(best_first(standing.high) for standing in self.ranked)

    def rank_range(self, standing: Standing) -> tuple[int, int] | None:
        """Its rank if every close call in the index went its way, and if every one went against it."""
        if standing.rank is None:
            return None
        always_ahead = bisect_left(self._lows, best_first(standing.high))
        ever_ahead = bisect_left(self._highs, best_first(standing.low)) - (standing.high != standing.low)
        return always_ahead + 1, ever_ahead + 1


def in_rank_order(standings: Sequence[Standing]) -> list[Standing]:
    """Gives each its rank. Ties are listed by name."""
    for standing, rank in zip(standings, ranks([standing.overall for standing in standings]), strict=True):
        standing.rank = rank
    return sorted(standings, key=lambda standing: (standing.rank or len(standings) + 1, _by_name(standing)))


def _by_name(standing: Standing) -> tuple[str, str]:
    return standing.name.casefold(), standing.slug


@remembered
def ranking(viewpoint: Viewpoint = NOW, methodology: str | None = None) -> Ranking:
    """Ranks the agents, by default under the last published version with an evaluation that counts."""
    counting = viewpoint.not_withdrawn()
    versions = list(viewpoint.versions().annotate(used=Exists(counting.filter(version=OuterRef("pk")))))
    if methodology is not None:
        version = find_version(methodology)
    elif versions:
        version = ([version for version in versions if version.used] or versions)[-1]
    else:
        return Ranking(None, [], [])

    latest = latest_first(counting.filter(agent=OuterRef("pk")), version)
    chosen = Agent.objects.values(chosen=Subquery(latest.values("pk")[:1]))
    standings = _load(viewpoint.scores().filter(evaluation__in=chosen), versions, viewpoint)
    if viewpoint.size is not None:
        names = dict(AgentName.objects.filter(entry__lt=viewpoint.size).values_list("agent", "name"))
        for standing in standings:
            standing.name = names[standing.agent_id]
    return Ranking(
        version,
        in_rank_order([standing for standing in standings if standing.version.pk == version.pk]),
        sorted((standing for standing in standings if standing.version.pk != version.pk), key=_by_name),
    )


def _load(scores: QuerySet[Score], versions: Iterable[Version], viewpoint: Viewpoint) -> list[Standing]:
    version_by_id = {version.pk: version for version in versions}
    carried = viewpoint.answers().filter(evaluation=OuterRef("evaluation"), checked_on__isnull=False)
    rows: Iterable[tuple[Any, ...]] = scores.order_by("entry").values_list(
        "evaluation__agent",
        "evaluation__agent__slug",
        "evaluation__agent__name",
        "evaluation__agent__maker",
        "evaluation__agent__category",
        "evaluation",
        "evaluation__date",
        "evaluation__provenance",
        "marks",
        "overall",
        "low",
        "high",
        "evaluation__version",
        "evaluation__report",
        Subquery(carried.order_by("checked_on").values("checked_on")[:1]),
        Exists(carried.exclude(carried_verdict="")),
    )
    # A later score takes the place of the one that it corrects.
    in_force = {row[0]: row for row in rows}
    return [
        Standing(*(*own, version_by_id[version], None, report is not None, carried_since, keeps_trials))
        for *own, version, report, carried_since, keeps_trials in in_force.values()
        if version in version_by_id
    ]
