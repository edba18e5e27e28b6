"""The ranking under a reader's weights. Every agent is scored afresh, so this counts packed answers."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import orjson

from evaluations.standings import Ranking, in_rank_order
from evaluations.viewpoint import Viewpoint
from methodology.scoring import NO, YES, weighted_mean


def reweighted(ranking: Ranking, weights: Mapping[str, int], viewpoint: Viewpoint) -> Ranking:
    """The ranking, and its ranges, under a reader's weights."""
    assert ranking.version is not None
    scheme = ranking.version.scheme
    place_of = {item: place for place, item in enumerate(scheme.items)}
    axis_of = {item: number for number, axis in enumerate(scheme.axes) for item in axis.items}
    spans = [(place_of[axis.items[0]], place_of[axis.items[-1]] + 1) for axis in scheme.axes]
    weighed = [weights[axis.id] for axis in scheme.axes]
    close_calls = _close_calls(ranking, viewpoint)

    standings = []
    for standing in ranking.ranked:
        marks = standing.marks
        yes = [marks.count(YES, start, end) for start, end in spans]
        applicable = [end - start - marks.count("-", start, end) for start, end in spans]
        fewest, most = yes.copy(), yes.copy()
        for item in close_calls[standing.evaluation_id]:
            if (mark := marks[place_of[item]]) == YES:
                fewest[axis_of[item]] -= 1
            elif mark == NO:
                most[axis_of[item]] += 1
        overall, low, high = (
            weighted_mean(zip(counts, applicable, weighed, strict=True)) for counts in (yes, fewest, most)
        )
        standings.append(replace(standing, overall=overall, low=low, high=high))
    return replace(ranking, ranked=in_rank_order(standings))


def _close_calls(ranking: Ranking, viewpoint: Viewpoint) -> dict[int, set[str]]:
    """Each ranked evaluation's close calls. One leaf lists them all, where the answers are a row each."""
    scores = viewpoint.scores().filter(evaluation__in=[each.evaluation_id for each in ranking.ranked])
    found: dict[int, set[str]] = defaultdict(set)
    for evaluation, leaf in scores.order_by("entry").values_list("evaluation", "entry__leaf"):
        stated = orjson.loads(leaf)["facts"].get("close_calls", [])
        found[evaluation].update(stated)
        if isinstance(stated, dict):
            # A correction says of each item whether it is one now.
            found[evaluation] -= {item for item, is_close in stated.items() if not is_close}
    return found
