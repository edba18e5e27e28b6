"""The ranking as JSON, for `scores --json`, `/api/v1/scores` and `scores.json`."""

from typing import Any

from evaluations.standings import Ranking, Standing
from methodology.scoring import Result, rounded

ALL_ROWS = slice(None)


def axes_document(result: Result) -> dict[str, Any]:
    return {
        axis: {"yes": tally.yes, "no": tally.no, "na": tally.na, "score": rounded(tally.score)}
        for axis, tally in result.axes.items()
    }


def standing_document(standing: Standing, ranking: Ranking) -> dict[str, Any]:
    rank_range = ranking.rank_range(standing)
    return {
        "slug": standing.slug,
        "name": standing.name,
        "rank": standing.rank,
        "date": standing.date.isoformat(),
        "overall": rounded(standing.overall),
        "axes": axes_document(standing.result),
        "evaluation": standing.evaluation_id,
        "methodology": standing.version.label,
        "provenance": standing.provenance,
        "overall_range": [rounded(standing.low), rounded(standing.high)],
        "rank_range": list(rank_range) if rank_range else None,
        "carried_since": standing.carried_since and standing.carried_since.isoformat(),
    }


def scores_document(ranking: Ranking, rows: slice = ALL_ROWS) -> dict[str, Any]:
    return {
        "methodology": ranking.version.label if ranking.version else None,
        "agents": [standing_document(standing, ranking) for standing in ranking.ranked[rows]],
        "unranked": [standing_document(standing, ranking) for standing in ranking.unranked[rows]],
    }
