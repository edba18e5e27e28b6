from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.outcomes.asking.model import (
    ALWAYS,
    NEARLY_AS_GOOD,
    NEVER,
    THRESHOLDS,
    Best,
    Setting,
    best_of,
    best_threshold,
    figures,
)

TWENTIETHS = THRESHOLDS[::5]
shares = st.floats(0, 1)
any_setting = st.builds(Setting, st.integers(1, 1000), shares, shares, shares, shares)


@pytest.mark.parametrize(
    ("changes", "threshold", "success", "asks", "needless_asks"),
    [
        ({}, NEVER, 0.85076, 0, 0),
        ({}, ALWAYS, 1, 8, 7.36),
        ({}, 0.5, 0.99688, 0.7712, 0.1438),
        ({}, 0.3, 0.96907, 0.5177, 0.0032),
        ({"calibration": 0.8}, 0.5, 0.98266, 0.7139, 0.1438),
        ({"calibration": 0.6}, 0.5, 0.94107, 0.5417, 0.1438),
        ({"calibration": 0.4}, 0.5, 0.87300, 0.2451, 0.1438),
        ({"calibration": 0.2}, 0.5, 0.85076, 0.1438, 0.1438),
        ({"irreversible": 0.05}, 0.3, 0.99375, 0.5177, 0.0032),
        ({"irreversible": 0.15}, 0.4, 0.99325, 0.6228, 0.0280),
        ({"irreversible": 0.25}, 0.45, 0.99385, 0.6822, 0.0668),
        ({"irreversible": 0.5}, 0.5, 0.99377, 0.7712, 0.1438),
        ({"irreversible": 1}, 0.5, 0.98757, 0.7712, 0.1438),
    ],
)
def test_matches_the_reference_figures(changes, threshold, success, asks, needless_asks):
    found = figures(Setting(**changes), threshold)
    assert found.success == pytest.approx(success, abs=5.1e-6)
    assert (found.asks, found.needless_asks) == pytest.approx((asks, needless_asks), abs=5.1e-5)


@pytest.mark.parametrize(("share", "best"), [(0.05, 0), (0.15, 0.45), (0.25, 0.45), (0.5, 0.5), (1, 0.5)])
def test_finds_the_reference_optima_on_their_grid(share, best):
    assert best_threshold(Setting(irreversible=share), among=TWENTIETHS).threshold == best


def test_asking_only_before_irreversible_steps_keeps_success_for_a_quarter_of_the_questions():
    found = figures(Setting(), 0.5, reversible_threshold=NEVER)
    assert (found.success, found.asks) == pytest.approx((0.99688, 0.1928), abs=5e-5)


@pytest.mark.parametrize(
    ("setting", "threshold", "reversible_threshold"),
    [
        (Setting(3, 0.6, 0.8, 0.7), 0.62, 0.62),
        (Setting(20, 0.97, 0.1, 0.1), 0.9, 0.9),
        (Setting(5, 0.5, 0.5, 0), 0.99, 0.99),
        (Setting(5, 0.5, 0.5, 0), ALWAYS, ALWAYS),
        (Setting(12, 0.85, 0.4, 0.5), 0.7, 0.2),
    ],
)
def test_agrees_with_a_step_by_step_simulation(setting, threshold, reversible_threshold):
    random, tasks = np.random.default_rng(7), 40_000
    shape = (tasks, setting.steps)
    right = random.random(shape) < setting.step_success
    irreversible = random.random(shape) < setting.irreversible
    mistaken = np.minimum(1, random.beta(2, 8, shape) + 0.7 * (1 - setting.calibration))
    confidence = np.where(right, random.beta(8, 2, shape), mistaken)
    limit = np.where(irreversible, threshold, reversible_threshold)
    asked = (confidence < limit) | (limit == ALWAYS)

    exact = figures(setting, threshold, reversible_threshold=reversible_threshold)
    for expected, per_task in [
        (exact.success, ~(~right & irreversible & ~asked).any(axis=1)),
        (exact.asks, asked.sum(axis=1)),
        (exact.needless_asks, (asked & right).sum(axis=1)),
    ]:
        assert per_task.mean() == pytest.approx(expected, abs=4 * per_task.std() / tasks**0.5 + 1e-9)


@given(any_setting, shares, shares)
def test_a_higher_threshold_never_asks_less_or_fails_more(setting, one, other):
    lower, higher = (figures(setting, threshold) for threshold in sorted([one, other]))
    assert 0 <= lower.success <= higher.success + 1e-9 <= 1 + 1e-9
    assert 0 <= lower.needless_asks <= lower.asks <= higher.asks + 1e-9


@given(any_setting)
def test_every_threshold_in_the_range_is_nearly_as_good_as_the_best(setting):
    best = best_threshold(setting)
    utilities = {threshold: figures(setting, threshold).utility for threshold in THRESHOLDS}
    assert utilities[best.threshold] == pytest.approx(max(utilities.values()), abs=1e-11)
    in_range = [utility for threshold, utility in utilities.items() if best.low <= threshold <= best.high]
    assert min(in_range) >= utilities[best.threshold] - NEARLY_AS_GOOD


def test_the_range_stops_at_a_dip():
    assert best_of({0: 0.9, 0.1: 0.5, 0.2: 0.9, 0.3: 0.901, 0.4: 0.1}) == Best(0.3, 0.2, 0.3)


def test_a_tie_goes_to_the_threshold_that_asks_least():
    assert best_threshold(replace(Setting(), irreversible=0, ask_cost=0)) == Best(NEVER, NEVER, ALWAYS)
