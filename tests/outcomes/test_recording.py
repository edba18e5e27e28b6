"""`record`, as a command and as a context manager."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from evaluations.outcomes import record
from ledger.errors import Refused
from tests.outcomes.ledgers import TRUSTINDEX, report_on, score, unreadable
from trustindex.cli import main


@pytest.fixture
def ledger(tmp_path):
    return tmp_path / "outcomes.jsonl"


def lines_of(ledger):
    return [json.loads(line) for line in ledger.read_text().splitlines()]


def words(ledger, *command, options=()):
    return ["record", str(ledger), "--agent", "a", "--task", "t", *options, "--", *command]


def test_the_exit_status_decides_and_is_passed_on(ledger, capfd):
    options = ("--goal", "Tests pass", "--confidence", "0.8")
    assert (
        main(words(ledger, "sh", "-c", "echo All tests passed; echo oops >&2; exit 3", options=options)) == 3
    )
    assert main(words(ledger, "echo", "FAILED", "--", "--goal")) == 0
    failed, passed = lines_of(ledger)
    assert (failed["passed"], failed["why"]) == (False, "exit=3 All tests passed\noops")
    assert (failed["agent"], failed["task"], failed["goal"], failed["confidence"]) == (
        "a",
        "t",
        "Tests pass",
        0.8,
    )
    assert (passed["passed"], passed["why"]) == (True, "exit=0 FAILED -- --goal")
    assert capfd.readouterr() == ("All tests passed\nFAILED -- --goal\n", "oops\n")
    assert list(ledger.parent.iterdir()) == [ledger]
    assert report_on(ledger)["unreadable"] == 0


@pytest.mark.parametrize(
    ("command", "status", "why"),
    [
        (["no-such-command"], 127, "command not found: no-such-command"),
        ([os.devnull], 126, "Permission denied"),
        (["sh", "-c", "kill -SEGV $$"], 139, "killed by signal SIGSEGV"),
    ],
)
def test_a_check_that_cannot_end_is_a_recorded_failure(ledger, command, status, why):
    assert main(words(ledger, *command)) == status
    [line] = lines_of(ledger)
    assert line["passed"] is False
    assert line["why"].startswith(f"exit={status} ")
    assert line["why"].endswith(why)


def test_a_time_out_fails_even_if_the_check_then_exits_well_and_stops_what_it_started(ledger, tmp_path):
    late = tmp_path / "late"
    script = f"trap 'exit 0' TERM; (trap '' TERM; sleep 1.5; touch {late}) & sleep 30 & wait"
    assert main(words(ledger, "sh", "-c", script, options=("--timeout", "0.3"))) == 124
    assert lines_of(ledger)[0]["why"] == "exit=124 timed out after 0.3 seconds"
    time.sleep(1.5)
    assert not late.exists()


def test_a_process_left_running_is_not_waited_for(ledger):
    assert main(words(ledger, "sh", "-c", "sleep 60 & echo $!")) == 0
    os.kill(int(lines_of(ledger)[0]["why"].split()[1]), signal.SIGKILL)


def test_why_keeps_the_status_and_the_end_of_long_or_binary_output(ledger, capfdbinary):
    script = "import os; [os.write(1, b'\\xff' * 1000) for _ in range(3000)]; print('\\nthe end'); exit(1)"
    main(words(ledger, sys.executable, "-c", script))
    why = lines_of(ledger)[0]["why"]
    assert (why[:8], why[-8:], len(why)) == ("exit=1 …", "\nthe end", 2000)
    assert len(capfdbinary.readouterr().out) == 3_000_009


def test_secrets_are_masked_even_when_printed_in_pieces(ledger, monkeypatch):
    secrets = {"MY_API_KEY": "sk-abcdef", "db_password": "hunter2", "SIGNING_KEY": "first-half\nsecond-half"}
    harmless = {"TOKENIZERS_PARALLELISM": "false", "MAX_TOKENS": "4096", "GIT_AUTHOR_NAME": "builder"}
    for name, value in {**secrets, **harmless, "STORE_URL": "db://me:swordfish@host"}.items():
        monkeypatch.setenv(name, value)
    script = (
        "printf sk-abc; sleep 0.1; echo between >&2; sleep 0.1; "
        "echo def hunter2 $SIGNING_KEY $STORE_URL false 4096 builder"
    )
    main(words(ledger, "sh", "-c", script, options=("--goal", "Sign in with hunter2")))
    [line] = lines_of(ledger)
    assert line["why"] == f"exit=0 between\n{'[masked] ' * 4}db://me:[masked]@host false 4096 builder"
    assert line["goal"] == "Sign in with [masked]"


def started_recorder(ledger):
    """Its check runs until its input is closed."""
    command = [*TRUSTINDEX, *words(ledger, "sh", "-c", "echo ready; cat")]
    recorder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert recorder.stdout.readline() == b"ready\n"
    return recorder


def test_a_signal_to_the_recorder_is_a_recorded_failure(ledger):
    with started_recorder(ledger) as recorder:
        recorder.terminate()
        assert recorder.wait() == 143
    assert lines_of(ledger)[0]["why"] == "exit=143 ready\nkilled by signal SIGTERM"


def test_a_killed_recorders_run_is_written_once_by_the_next_and_a_live_one_is_left_alone(ledger):
    with started_recorder(ledger) as killed, started_recorder(ledger):
        killed.kill()
        killed.wait()
        main(words(ledger, "true"))
        main(words(ledger, "true"))
        assert [line["passed"] for line in lines_of(ledger)] == [False, True, True]
    assert "recorder was killed" in lines_of(ledger)[0]["why"]
    assert score(report_on(ledger)) == (3, 4)
    assert list(ledger.parent.iterdir()) == [ledger]


def test_a_recorder_that_died_after_writing_its_verdict_is_not_counted_twice(ledger, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", lambda path: None)
        main(words(ledger, "true"))
    main(words(ledger, "true"))
    assert score(report_on(ledger)) == (2, 2)


WRITER = """
import sys
from evaluations.outcomes import record
for number in range(25):
    with record(sys.argv[1], agent=sys.argv[2], task=str(number)) as attempt:
        for _ in range(500):
            attempt.step(confidence=0.5, ok=True)
assert not {"django", "numpy", "pydantic"} & set(sys.modules)
"""


def test_parallel_writers_never_mix_lines_and_load_no_django(ledger):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, ledger, str(n)]) for n in range(6)]
    assert [writer.wait() for writer in writers] == [0] * 6
    report = report_on(ledger)
    assert (score(report), report["unreadable"], report["replay"]["steps"]) == ((150, 150), 0, 75_000)


def test_a_torn_last_line_does_not_swallow_the_next(ledger):
    ledger.write_text('{"task":"t2","pas')
    main(words(ledger, "true"))
    report = report_on(ledger)
    assert (score(report), unreadable(report)) == ((1, 1), ["line 1 is incomplete"])


def test_a_write_that_fails_leaves_no_part_of_a_line(ledger, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    with pytest.raises(Refused, match="No space left"), record(ledger, agent="a", task="t"):
        monkeypatch.setattr(os, "fsync", disk_full)
    assert ledger.read_bytes() == b""


def test_nothing_is_run_for_a_file_that_cannot_take_the_verdict(ledger, tmp_path, capsys):
    ledger.write_text("task,passed\na,yes\n")
    for file in (ledger, tmp_path):
        assert main(words(file, "touch", str(tmp_path / "ran"))) == 1
    assert list(tmp_path.iterdir()) == [ledger]
    assert "not a JSON Lines ledger" in capsys.readouterr().err


@pytest.mark.parametrize("option", [("--confidence", "85"), ("--confidence", "nan"), ("--timeout", "0")])
def test_a_value_out_of_range_is_wrong_usage(ledger, option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words(ledger, "true", options=option))
    assert f"argument {option[0]}: must be" in capsys.readouterr().err


def test_a_block_passes_unless_it_raises_or_fails(ledger, monkeypatch):
    with record(ledger, agent="a", task="passes") as attempt:
        attempt.step(confidence=0.4, ok=False, irreversible=True, asked=True)
        attempt.confidence = 0.7
    with record(ledger, agent="a", task="fails") as attempt:
        monkeypatch.setenv("LATE_TOKEN", "loaded-later")
        attempt.fail("refused loaded-later \ud83d")
    with pytest.raises(KeyError), record(ledger, agent="a", task="raises"):
        raise KeyError("user")
    passes, fails, raises = lines_of(ledger)
    assert (passes["passed"], passes["confidence"]) == (True, 0.7)
    assert passes["steps"] == [{"confidence": 0.4, "ok": False, "irreversible": True, "asked": True}]
    assert (fails["passed"], fails["why"]) == (False, "refused [masked] ?")
    assert (raises["passed"], raises["why"].splitlines()[-1]) == (False, "KeyError: 'user'")


def test_too_many_steps_cost_the_steps_and_not_the_verdict(ledger):
    with record(ledger, agent="a", task="t") as attempt:
        for _ in range(30_000):
            attempt.step(confidence=0.5, ok=True)
    assert (score(report_on(ledger)), lines_of(ledger)[0]["steps_left_out"]) == ((1, 1), 30_000)


def test_record_works_beside_a_projects_own_packages_and_loads_no_django(tmp_path):
    for name in ("evaluations", "ledger"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the project’s own package was imported')")
    script = """
import sys
from trustindex import record
with record("runs.jsonl", agent="a", task="t"):
    assert not {"django", "numpy", "msgspec"} & set(sys.modules)
"""
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    for command in ([sys.executable, "-c", script], [*TRUSTINDEX, *words("runs.jsonl", "true")]):
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert score(report_on(tmp_path / "runs.jsonl")) == (2, 2)


def test_a_run_carries_its_model_version_and_cost_into_the_report(ledger, outcomes):
    with record(ledger, agent="a", task="t", model="m-1", version="1.10") as attempt:
        attempt.cost = 0.25
    main(words(ledger, "false", options=("--model", "m-1", "--version", "1.10", "--cost", "0.5")))
    due = {"model": "m-1", "version": "1.10", "total": 2, "passed": 1, "cost": 0.75, "costed": 2}
    assert report_on(ledger)["models"] == [due]
    assert "m-1 1.10 1 of 2 0.75 0.38" in " ".join(outcomes(ledger)[1].split())
    with pytest.raises(ValueError, match="cost must be"), record(ledger, agent="a", task="t", cost=-1):
        pass


def test_setting_an_unknown_attribute_warns_at_that_line(ledger):
    with record(ledger, agent="a", task="t") as attempt, pytest.warns(UserWarning, match="“success”") as said:
        attempt.success = False
    assert said[0].filename == __file__
