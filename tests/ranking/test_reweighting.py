from dataclasses import replace

import pytest

from evaluations.ranking.reweighting import reweighted
from evaluations.standings import ranking
from evaluations.viewpoint import NOW, Viewpoint
from methodology.scoring import score, score_range
from tests.factories import day, make_correction, make_evaluation, make_version


@pytest.mark.parametrize("viewpoint", [NOW, Viewpoint(as_of=day(1)), Viewpoint(as_of=day(2))])
@pytest.mark.parametrize("weights", [{"a": 3, "b": 1}, {"a": 0, "b": 5}, {"a": 0, "b": 0}])
def test_a_readers_weights_give_the_scores_and_ranges_of_the_answers_in_force(db, viewpoint, weights):
    version = make_version(items_per_axis=3)
    ash = make_evaluation("Ash", "YN-NYY", version, close_calls=["a.1", "a.2", "a.3", "b.1"])
    make_evaluation("Birch", "YYN---", version)
    make_correction(ash, "a.1", "Y", day(2), close_call=False)
    make_correction(ash, "b.2", "N", day(2), close_call=True)
    make_correction(ash, "b.1", "Y", day(3))
    axes = tuple(replace(axis, weight=weights[axis.id]) for axis in version.scheme.axes)
    scheme = replace(version.scheme, axes=axes)

    ranked = reweighted(ranking(viewpoint), weights, viewpoint).ranked
    assert len(ranked) == 2
    for each in ranked:
        marked = viewpoint.answers().filter(evaluation=each.evaluation_id, close_call=True)
        low, high = score_range(scheme, each.answers, marked.values_list("item__key", flat=True))
        assert (each.overall, each.low, each.high) == (score(scheme, each.answers).overall, low, high)
