"""When to ask, from measured steps."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.outcomes.asking.model import Setting, best_threshold, figures
from evaluations.outcomes.attempts import Attempt, Step
from evaluations.outcomes.report import analyse
from tests.outcomes.ledgers import warned
from tests.outcomes.simulating import stepping_agent


@pytest.mark.parametrize("setting", [Setting(), Setting(steps=5, irreversible=0.6, calibration=0.6)])
def test_the_replay_recovers_the_models_figures(setting):
    replay = analyse(stepping_agent(setting, 8000, seed=1))["replay"]
    for policy in replay["thresholds"]:
        exact = figures(setting, policy["threshold"])
        assert policy["success"] == pytest.approx(exact.success, abs=0.015)
        assert (policy["asks"], policy["needless_asks"]) == pytest.approx(
            (exact.asks, exact.needless_asks), abs=0.04
        )
    best = figures(setting, best_threshold(setting).threshold)
    assert figures(setting, replay["best"]["threshold"]).utility == pytest.approx(best.utility, abs=0.005)
    assert replay["as_logged"] == {**replay["thresholds"][50], "threshold": None}


steps = st.builds(Step, st.integers(0, 20).map(lambda n: n / 20), st.booleans(), st.booleans())


@given(st.lists(st.lists(steps, min_size=1, max_size=4), min_size=1, max_size=6))
def test_each_threshold_counts_what_asking_step_by_step_would(tasks):
    replay = analyse([Attempt("no steps"), *(Attempt("t", steps=tuple(task)) for task in tasks)])["replay"]
    for policy in replay["thresholds"][::5]:
        limit = policy["threshold"] if policy["threshold"] < 1 else 2
        missed = [sum(s.irreversible and not s.ok and s.confidence >= limit for s in task) for task in tasks]
        asked = [step.ok for task in tasks for step in task if step.confidence < limit]
        assert (policy["let_through"], policy["success"]) == (sum(missed), missed.count(0) / len(tasks))
        assert (policy["asks"], policy["needless_asks"]) == (len(asked) / len(tasks), sum(asked) / len(tasks))
    assert (replay["best"], replay["as_logged"]) == (None, None)


def test_the_threshold_is_chosen_on_the_earlier_half_and_scored_on_the_later():
    def mistakes(confidence):
        return [Attempt("t", steps=(Step(confidence, ok=False, irreversible=True),))] * 10

    best = analyse(mistakes(0.3) + mistakes(0.9))["replay"]["best"]
    assert (best["threshold"], best["chosen_on"], best["scored_on"]) == (0.31, 10, 10)
    assert (best["held_out"]["let_through"], best["always"]["let_through"]) == (10, 0)


@pytest.mark.parametrize("seed", range(5))
def test_the_warning_fires_when_calibration_drops_midway(seed):
    log = stepping_agent(Setting(), 200, seed) + stepping_agent(Setting(calibration=0.4), 200, seed + 100)
    report = analyse(log)
    assert report["overconfidence"]["task"] == pytest.approx(200, abs=40)
    assert "asks less while it fails more" in warned(report)


def test_the_warning_needs_neither_verdicts_nor_a_record_of_asking():
    log = stepping_agent(Setting(), 300, 1) + stepping_agent(Setting(calibration=0.4), 300, 2)
    bare = [
        Attempt("t", steps=tuple(Step(s.confidence, s.ok, s.irreversible) for s in each.steps))
        for each in log
    ]
    assert analyse(bare)["overconfidence"] == analyse(log)["overconfidence"] is not None


@pytest.mark.parametrize("calibration", [1.0, 0.4])
def test_the_warning_is_silent_on_steady_logs(calibration):
    logs = (stepping_agent(Setting(calibration=calibration), 400, seed) for seed in range(20))
    assert not any(analyse(log)["overconfidence"] for log in logs)


def test_the_warning_is_silent_when_the_agent_only_fails_more_or_only_asks_less():
    before = stepping_agent(Setting(), 400, 1)
    assert not analyse(before + stepping_agent(Setting(step_success=0.5), 400, 2))["overconfidence"]
    assert not analyse(before + stepping_agent(Setting(step_success=0.99), 400, 2))["overconfidence"]
