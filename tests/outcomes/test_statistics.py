"""The arithmetic against its definitions and other libraries, and its promises against seeded simulations."""

from math import comb, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import bdtr, stdtrit
from statsmodels.stats.proportion import proportion_confint

from evaluations.outcomes.statistics import intervals, regressions, repeats
from evaluations.outcomes.statistics.calibration import calibration
from evaluations.outcomes.statistics.comparison import compare, mcnemar

passes_of_tries = st.integers(1, 12).flatmap(lambda tries: st.tuples(st.integers(0, tries), st.just(tries)))
task_counts = st.lists(passes_of_tries, min_size=1, max_size=20)


def test_student_quantiles_match_scipy():
    for freedom in [*range(1, 200), 5000, 10**6]:
        assert intervals.student_quantile(freedom) == pytest.approx(stdtrit(freedom, 0.975), abs=1e-6)


@given(passes_of_tries)
def test_tasks_tried_once_and_a_single_task_get_plain_wilson(counts):
    passes, tries = counts
    wilson = pytest.approx(list(proportion_confint(passes, tries, method="wilson")), abs=1e-9)
    assert intervals.pass_rate(1 * (np.arange(tries) < passes), np.ones(tries, int)).interval == wilson
    assert intervals.pass_rate(np.array([passes]), np.array([tries])).interval == wilson


@given(task_counts)
def test_an_interval_holds_its_rate_and_is_never_narrower_than_plain_wilson(counts):
    passes, tries = np.array(counts).T
    estimate = intervals.pass_rate(passes, tries)
    plain = intervals.wilson(estimate.rate, tries.sum())
    assert 0 <= estimate.low <= plain.low <= estimate.rate <= plain.high <= estimate.high <= 1


@pytest.mark.parametrize(("shape", "tries"), [((0.5, 0.5), 10), ((1, 1), 20), ((2, 0.5), 10)])
def test_the_interval_covers_95_percent_on_repeated_tasks_where_plain_wilson_does_not(shape, tries):
    chance, truth, runs = np.random.default_rng(1), shape[0] / sum(shape), 3000
    each = np.full(50, tries)
    estimates = [
        intervals.pass_rate(chance.binomial(each, chance.beta(*shape, 50)), each) for _ in range(runs)
    ]
    plain = [intervals.wilson(estimate.rate, each.sum()) for estimate in estimates]
    assert 0.935 < sum(e.low <= truth <= e.high for e in estimates) / runs < 0.97
    assert sum(e.low <= truth <= e.high for e in plain) / runs < 0.82


def test_the_interval_of_pass_4_covers_95_percent():
    chance, each, runs = np.random.default_rng(2), np.full(50, 6), 1000
    # The mean of p⁴ where p is Beta(2, 1).
    truth, covered = 1 / 3, 0
    for _ in range(runs):
        found = list(repeats.by_k(chance.binomial(each, chance.beta(2, 1, 50)), each, np.arange(50)))[3]
        covered += found.all_pass.low <= truth <= found.all_pass.high
    assert 0.93 < covered / runs < 0.98


@given(task_counts)
def test_pass_k_and_pass_at_k_follow_their_definitions(counts):
    found = list(repeats.by_k(*np.array(counts).T, np.arange(len(counts))))
    assert [each.k for each in found] == list(range(1, max(tries for _, tries in counts) + 1))
    for k, tasks, every, some in found:
        enough = [(c, n) for c, n in counts if n >= k]
        assert tasks == len(enough)
        assert every.rate == pytest.approx(np.mean([comb(c, k) / comb(n, k) for c, n in enough]))
        assert some.rate == pytest.approx(np.mean([1 - comb(n - c, k) / comb(n, k) for c, n in enough]))


def alarms(passed, tasks=None):
    return list(regressions.find(np.arange(passed.size) if tasks is None else tasks, passed))


def alarms_line_by_line(verdicts):
    found, start, passes, score, began = [], 0, 0, 0.0, 100
    for position, passed in enumerate(verdicts):
        if position - start >= 100:
            steady = (passes + 1) / (position - start + 2)
            odds = steady / (1 - steady) / 2.5
            worse = odds / (1 + odds)
            score = max(0, score + log(worse / steady if passed else (1 - worse) / (1 - steady)))
            began = began if score else position + 1
        passes += passed
        if score > 7 + 1.5 * log(max(1, (position + 1) / 1000)):
            found.append((start, began, position))
            start, passes, score, began = position + 1, 0, 0.0, position + 101
    return found


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(1, 1500)), min_size=1, max_size=6))
def test_the_detector_agrees_with_its_line_by_line_definition(stretches):
    chance = np.random.default_rng(3)
    passed = np.concatenate([chance.random(length) < rate for rate, length in stretches])
    assert alarms(passed) == alarms_line_by_line(passed.tolist())


@pytest.mark.parametrize(("rate", "most"), [(0.9, 0.03), (0.5, 0.07)])
def test_steady_ledgers_seldom_raise_an_alarm(rate, most):
    ledgers = np.random.default_rng(4).random((3000, 1000)) < rate
    assert np.mean([bool(alarms(ledger)) for ledger in ledgers]) < most


def test_a_drop_from_90_to_75_percent_is_mostly_found_within_200_lines_and_dated():
    ledgers = np.random.default_rng(5).random((1000, 400)) < np.repeat([0.9, 0.75], [200, 200])
    found = [each for ledger in ledgers for each in alarms(ledger) if each.detected >= 200]
    assert len(found) / len(ledgers) == pytest.approx(0.78, abs=0.06)
    assert np.median([abs(each.began - 200) for each in found]) < 20


def test_back_to_back_repeats_raise_no_more_alarms():
    ledgers = np.repeat(np.random.default_rng(6).random((300, 300)) < 0.9, 5, axis=1)
    tasks = np.repeat(np.arange(300), 5)
    assert np.mean([bool(alarms(ledger, tasks)) for ledger in ledgers]) < 0.03
    assert np.mean([bool(alarms(ledger)) for ledger in ledgers]) > 0.5


def test_long_ledgers_stay_quiet_and_still_show_a_drop():
    chance = np.random.default_rng(7)
    assert sum(len(alarms(chance.random(10**6) < 0.9)) for _ in range(10)) <= 8
    rates = np.repeat([0.9, 0.75], [100_000, 2000])
    delays = [alarms(chance.random(rates.size) < rates)[-1].detected - 100_000 for _ in range(31)]
    assert 0 < np.median(delays) < 200


def test_calibration_bins_are_closed_on_the_right():
    tenths = np.array([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])
    bins = calibration(tenths, np.ones(11, bool))["reliability"]
    assert [each["count"] for each in bins] == [2] + [1] * 9
    assert [each["confidence"] for each in bins[1:]] == [each["high"] for each in bins[1:]]


@given(st.integers(0, 3000), st.integers(0, 3000))
def test_mcnemar_is_the_two_sided_binomial_test(a, b):
    assert mcnemar(a, b) == pytest.approx(min(1, 2 * bdtr(min(a, b), a + b, 0.5)), rel=1e-6, abs=1e-300)


def test_agents_are_compared_only_on_the_tasks_they_share():
    pair = compare("a", dict.fromkeys(range(8), False), "b", dict.fromkeys(range(2, 20), True))
    assert (pair["tasks"], pair["only_b"], pair["p_value"], pair["better"]) == (
        6,
        6,
        pytest.approx(1 / 32),
        "b",
    )
