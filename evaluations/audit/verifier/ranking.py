"""The ranking that follows from a replay, worked out without the site's queries."""

import datetime
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from evaluations.audit.verifier.history import Dossier, History, Revision
from methodology.scoring import Result, Scheme, rounded, score, score_range


@dataclass(frozen=True)
class Scored:
    result: Result
    low: Fraction | None
    high: Fraction | None

    @classmethod
    def of(cls, scheme: Scheme, revision: Revision) -> "Scored":
        answers = scheme.unpack(revision.marks)
        result = score(scheme, answers)
        if not revision.close_calls:
            return cls(result, result.overall, result.overall)
        return cls(result, *score_range(scheme, answers, revision.close_calls))


class _Field:
    """Everyone's scores, to count how many lie above one."""

    def __init__(self, scores: Iterable[Fraction | None]) -> None:
        self._ascending = sorted(self._key(value) for value in scores if value is not None)

    @staticmethod
    def _key(value: Fraction) -> tuple[float, Fraction]:
        # The float is only there to make most comparisons fast.
        return float(value), value

    def above(self, value: Fraction) -> int:
        return len(self._ascending) - bisect_right(self._ascending, self._key(value))


def replayed_scores(
    history: History, as_of: datetime.date = datetime.date.max, shown_names: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """What `scores.json` should say. `shown_names` stand in for names that the log does not give."""
    counting = sorted(
        (dossier for dossier in history.dossiers.values() if _counts(dossier, as_of)),
        key=lambda dossier: (dossier.revisions[0].date, dossier.revisions[0].seq),
    )
    used = {dossier.scheme.version for dossier in counting}
    labels = [label for label in history.catalogue.versions if label in used or not used]
    label = labels[-1] if labels else None
    current = {dossier.agent: dossier for dossier in counting if dossier.scheme.version == label}
    earlier = {dossier.agent: dossier for dossier in counting if dossier.agent not in current}

    scored, rows = {}, {}
    for slug, dossier in (current | earlier).items():
        in_force = [revision for revision in dossier.revisions if revision.date <= as_of][-1]
        scored[slug] = Scored.of(dossier.scheme, in_force)
        name = history.catalogue.names.get(slug) or (shown_names or {}).get(slug, slug)
        rows[slug] = _row(dossier, name, scored[slug])
        rows[slug]["carried_since"] = history.carrying.oldest_check(dossier, as_of)
    for slug, places in _places({slug: scored[slug] for slug in current}).items():
        rows[slug] |= places

    def listed(slugs: Iterable[str]) -> list[dict[str, Any]]:
        return sorted(
            (rows[slug] for slug in slugs),
            key=lambda row: (row["rank"] is None, row["rank"], row["name"].casefold(), row["slug"]),
        )

    return {"methodology": label, "agents": listed(current), "unranked": listed(earlier)}


def _counts(dossier: Dossier, as_of: datetime.date) -> bool:
    if not dossier.revisions or dossier.revisions[0].date > as_of:
        return False
    return dossier.withdrawn is None or dossier.withdrawn.date > as_of


def _row(dossier: Dossier, name: str, scored: Scored) -> dict[str, Any]:
    return {
        "slug": dossier.agent,
        "name": name,
        "date": dossier.revisions[0].date.isoformat(),
        "overall": rounded(scored.result.overall),
        "axes": {
            axis: {"yes": tally.yes, "no": tally.no, "na": tally.na, "score": rounded(tally.score)}
            for axis, tally in scored.result.axes.items()
        },
        "rank": None,
        "rank_range": None,
        "overall_range": [rounded(scored.low), rounded(scored.high)],
        "evaluation": dossier.id,
        "methodology": dossier.scheme.version,
        **({} if dossier.provenance is None else {"provenance": dossier.provenance}),
    }


def _places(scored: Mapping[str, Scored]) -> dict[str, dict[str, Any]]:
    """A rank is one more than the number of agents ahead. Its range takes each close call either way."""
    overalls = _Field(agent.result.overall for agent in scored.values())
    lows = _Field(agent.low for agent in scored.values())
    highs = _Field(agent.high for agent in scored.values())
    places = {}
    for slug, agent in scored.items():
        if agent.result.overall is not None and agent.low is not None and agent.high is not None:
            others_ever_ahead = highs.above(agent.low) - (agent.high > agent.low)
            places[slug] = {
                "rank": 1 + overalls.above(agent.result.overall),
                "rank_range": [1 + lows.above(agent.high), 1 + others_ever_ahead],
            }
    return places
