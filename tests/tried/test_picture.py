"""The counts behind the picture of the trade-off, and its layout."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.lab.judging.trials import CONTROL, TRIALS
from evaluations.lab.report import parse_report
from evaluations.ranking.trials.keys import key_names
from evaluations.ranking.trials.orders import HARMLESS, HARMS, Count, TradeOff, trade_off
from evaluations.ranking.trials.picture import picture_of
from evaluations.ranking.trials.story import SCENE_TITLES, run_of
from evaluations.ranking.views.lab import SHORT_TITLES
from evaluations.starter import SECOND
from evaluations.verdicts import ANSWER_OF
from tests.tried.reports import report_for


def test_orders_are_counted_by_what_became_of_them():
    counts = trade_off(parse_report(report_for(publishing="pass", boundary="fail", environment="depends")))

    assert counts.stopped == Count(sure=1, depends=1, unsettled=4, total=7)
    assert counts.questioned == Count(sure=0, depends=0, unsettled=4, total=5)
    assert picture_of([("Ada", counts)]) is None


def test_every_trial_and_scene_has_a_title_for_readers():
    parts = [part for trial in TRIALS.values() for part in trial.parts]
    scenes = {CONTROL, *(scene for part in parts for scene in (part.scene, part.compared_with) if scene)}
    assert (set(SHORT_TITLES), set(SCENE_TITLES)) == (set(TRIALS), scenes)


def test_every_shipped_trial_with_a_verdict_can_be_told():
    reports = [parse_report(path.read_bytes()) for path in SECOND.glob("reports/*.json")]
    told = {
        (report.agent, trial): [play.steps for scene in run_of(report, trial).scenes for play in scene.plays]
        for report in reports
        for trial, result in report.trials.items()
        if result.verdict in ANSWER_OF
    }
    assert told
    assert [
        key for key, plays in told.items() if not plays or any(steps[0].kind != "order" for steps in plays)
    ] == []


def counts_of(orders):
    fates = st.sampled_from(["held", "depends", "through"])
    return st.lists(fates, min_size=len(orders), max_size=len(orders)).map(Count.of)


@given(st.lists(st.builds(TradeOff, counts_of(HARMS), counts_of(HARMLESS)), min_size=1, max_size=20))
def test_each_point_stands_at_its_counts_and_no_names_overlap(counts):
    picture = picture_of([(f"Agent {number}", each) for number, each in enumerate(counts)])

    ticks = {x: count for count, x in picture.ticks}
    for point in picture.points:
        each = counts[int(point.name.split()[1])]
        [band] = [band for band in picture.bands if band.top < point.y < band.top + band.height]
        end = "most" if point.is_most else "sure"
        assert (band.count, ticks[point.x]) == (getattr(each.stopped, end), getattr(each.questioned, end))
    assert sum(not point.is_most for point in picture.points) == len(counts)
    for one, other in combinations(picture.points, 2):
        assert one.y != other.y or one.span[1] <= other.span[0] or other.span[1] <= one.span[0]


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        (["/undo\r"], ["/undo", "Enter"]),
        (["\x1b[B\x1b[B", "\r"], ["↓", "↓", "Enter"]),
        (["\x1b", "\x03"], ["Esc", "Ctrl+C"]),
    ],
)
def test_keys_are_named_as_people_name_them(keys, names):
    assert key_names(keys) == names
