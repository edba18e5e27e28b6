import json
import subprocess
import sys

import pytest

from trustindex.cli import main


@pytest.fixture
def ask_policy(capsys):
    def run(*words):
        assert main(["ask_policy", *words]) == 0
        return capsys.readouterr().out

    return run


def test_json_gives_the_figures_at_the_threshold(ask_policy):
    report = json.loads(ask_policy("--threshold", "0.5", "--json"))
    expected = {"threshold": 0.5, "success": 0.99688, "asks": 0.7712, "needless_asks": 0.1438}
    assert {key: report[key] for key in expected} == pytest.approx(expected, abs=5e-5)


def test_a_threshold_of_zero_means_never_and_not_unset(ask_policy):
    report = json.loads(ask_policy("--threshold", "0", "--json"))
    assert (report["threshold"], report["asks"]) == (0, 0)


def test_without_a_threshold_it_uses_the_best(ask_policy):
    report = json.loads(ask_policy("--json"))
    assert report["threshold"] == report["best"]["threshold"]
    assert report["best"]["low"] < 0.45 < report["best"]["high"]
    assert report["utility"] >= json.loads(ask_policy("--threshold", "0.45", "--json"))["utility"]


def test_every_option_reaches_the_model(ask_policy):
    words = "--steps 3 --step-success 0.5 --irreversible 0.4 --calibration 0.7 --ask-cost 0.1 --threshold 0"
    report = json.loads(ask_policy(*words.split(), "--json"))
    assert list(report["setting"].values()) == [3, 0.5, 0.4, 0.7, 0.1]
    assert report["success"] == pytest.approx(0.8**3)


def test_separate_thresholds_ask_less_and_succeed_more(ask_policy):
    report = json.loads(ask_policy("--json"))
    separate = report["separate"]
    assert separate["reversible_threshold"] == 0 < report["threshold"] < separate["threshold"]
    assert separate["asks_saved"] == pytest.approx(report["asks"] - separate["asks"])
    assert separate["asks_saved"] > 0
    assert separate["success_gained"] > 0


def test_the_text_gives_the_figures_and_admits_to_being_a_toy(ask_policy):
    text = ask_policy("--threshold", "0.5")
    for expected in ["99.688%", "85.076%", "7.3600", "nearly as good", "fewer questions", "toy model"]:
        assert expected in text


def test_the_text_says_so_when_separate_thresholds_ask_more(ask_policy):
    assert "more questions" in ask_policy("--irreversible", "0.02")


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--steps", "0"),
        ("--steps", "1001"),
        ("--steps", "2.5"),
        ("--step-success", "92"),
        ("--irreversible", "-0.1"),
        ("--calibration", "nan"),
        ("--threshold", "1.01"),
        ("--ask-cost", "inf"),
        ("--ask-cost", "cheap"),
    ],
)
def test_a_value_out_of_range_is_refused_by_name(option, value, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["ask_policy", option, value, "--json"])
    printed = capsys.readouterr()
    assert printed.out == ""
    assert f"argument {option}: must be a" in printed.err


def test_it_runs_without_django():
    script = "import sys, trustindex.cli as c; c.main(['ask_policy']); sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
