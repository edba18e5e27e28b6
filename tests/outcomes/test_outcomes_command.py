"""`outcomes`: its three outputs and its exit status."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.accessibility import assert_accessible
from tests.outcomes.ledgers import TRUSTINDEX, as_line, line, tries, written
from tests.outcomes.simulating import eventful_ledger

HOSTILE = "<script>alert(1)</script>[/bold]\x1b]0;title\x07"


@pytest.fixture
def eventful(tmp_path):
    return written(tmp_path, [as_line(each) for each in eventful_ledger()])


@pytest.fixture
def hostile(tmp_path):
    lines = tries(HOSTILE, "PF", agent=HOSTILE, why=HOSTILE, ts=HOSTILE) + tries(HOSTILE, "P", agent="b")
    return written(tmp_path, [*lines, "not an object"], "<b>[red]\x1b")


def test_json_has_the_promised_keys_and_unreadable_lines_go_to_stderr(tmp_path, outcomes):
    lines = [line("a", True, confidence=0.9), line("a", False, why="exit=1 Boom 7"), *["torn"] * 150]
    status, out, err = outcomes(written(tmp_path, lines), "--json")
    report = json.loads(out)
    assert status == 0
    assert [report[key] for key in ("total", "passed", "failed", "unreadable", "pass_rate")] == [
        2,
        1,
        1,
        150,
        0.5,
    ]
    assert (report["pass_k"], report["regressions"], len(report["interval"])) == ({"1": 0.5, "2": 0}, [], 2)
    assert {"pattern": "exit=1 Boom <n>", "count": 1}.items() <= report["patterns"][0].items()
    assert {"ece", "brier", "bins"} <= report["calibration"].keys()
    assert [each.split(": ")[1].split()[1] for each in err.splitlines()] == list(map(str, range(3, 153)))


def test_the_terminal_report_has_every_part(eventful, outcomes):
    _, out, _ = outcomes(eventful)
    titles = ("By agent", "On the same tasks", "Trend", "Regressions", "Repeated tries", "Failure patterns")
    assert {*titles, "Used to pass, now fail", "Calibration", "When to ask", "Agent builder"} <= {
        *out.splitlines()
    }
    for words in ("724 of 900", "Not distinguishable", "HTTP 429 from <url>", "Ask when confidence is below"):
        assert words in out


def test_an_empty_file_shows_no_data(tmp_path, outcomes):
    status, out, _ = outcomes(written(tmp_path, ""), "--html", tmp_path / "page.html")
    assert (status, "No data" in out, "%" in out) == (0, True, False)
    assert "No data" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("claim", "status", "verdict"),
    [
        ("pass_rate >= 0.7", 0, "supported"),
        ("pass_rate >= 0.8", 1, "too little data"),
        ("pass^4 > 0.9", 1, "contradicted"),
    ],
)
def test_a_claim_sets_the_exit_status(eventful, outcomes, claim, status, verdict):
    ended, out, err = outcomes(eventful, "--claim", "total >= 900", "--claim", claim)
    assert (ended, f"{claim}: {verdict}" in out, verdict in err) == (status, True, bool(status))
    ended, out, _ = outcomes(eventful, "--claim", claim, "--json")
    assert (ended, json.loads(out)["claims"][0]["verdict"]) == (status, verdict)


def test_a_malformed_claim_is_wrong_usage(eventful, outcomes):
    with pytest.raises(SystemExit, match="2"):
        outcomes(eventful, "--claim", "it works")


def test_files_of_different_formats_are_pooled_and_one_agent_can_be_picked(tmp_path, eventful, outcomes):
    sheet = written(tmp_path, "task,agent,passed\nx,builder,maybe\ny,other,yes\n", "more.csv")
    report = json.loads(outcomes(eventful, sheet, "--json", "--agent", "builder")[1])
    assert (report["total"], list(report["agents"])) == (451, ["builder"])
    assert f"{sheet}: Verdicts that" in " ".join(outcomes(eventful, sheet)[1].split())


def test_what_cannot_be_done_is_refused_and_writes_nothing(tmp_path, eventful, outcomes):
    before = eventful.read_bytes()
    for words, cause in [
        ([tmp_path / "absent", "--html", tmp_path / "page.html"], "No such file"),
        ([eventful, "--html", eventful], "would overwrite"),
        ([eventful, "--html", eventful / "page.html"], "Cannot write"),
        ([eventful, "--encoding", "klingon"], "no text encoding called klingon"),
        ([eventful, "--agent", "nobody"], "No attempt is by"),
        ([eventful, "--total", "3"], "less than the 900"),
    ]:
        status, out, err = outcomes(*words)
        assert (status, out, cause in err) == (1, "", True)
    assert (list(tmp_path.iterdir()), eventful.read_bytes()) == ([eventful], before)


def test_a_ledgers_text_is_shown_and_not_obeyed(hostile, outcomes):
    _, out, err = outcomes(hostile)
    assert "[/bold]\\x1b]0;title" in out
    assert "\x1b" not in out + err


def test_it_reads_a_pipe_and_starts_without_django(eventful):
    command = [sys.executable, "-X", "importtime", *TRUSTINDEX[1:], "outcomes", "-", "--json"]
    done = subprocess.run(command, input=eventful.read_bytes(), capture_output=True, check=True)
    assert json.loads(done.stdout)["total"] == 900
    assert not any(name in done.stderr for name in (b" django", b" pydantic", b" scipy", b" rich"))


@pytest.mark.browser
def test_the_page_is_self_contained_accessible_and_keeps_text_as_text(
    eventful, hostile, tmp_path, outcomes, page
):
    out = tmp_path / "report" / "page.html"
    outcomes(eventful, hostile, "--html", out, "--claim", "pass_rate >= 0.9")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(out.as_uri())
    assert requests == [out.as_uri()]
    assert page.locator("script, b").count() == 0
    assert "<script>alert(1)</script>" in page.inner_text("main")
    assert page.locator("main > section svg[role=img]").count() == 4
    page.get_by_role("heading", name="Agent <script>").click()
    assert_accessible(page)


def test_a_reader_that_has_gone_or_knows_only_ascii_causes_no_error(eventful):
    command = [*TRUSTINDEX, "outcomes", eventful]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    plain = subprocess.run(
        command, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert b"724 of 900" in plain.stdout


def test_the_manuals_worked_example_prints_what_it_shows(tmp_path, outcomes, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "agent-builders.md").read_text()
    script, session = re.findall(r"```\w+\n(.*?)```", manual.partition("## A worked example")[2], re.DOTALL)[
        :2
    ]
    monkeypatch.chdir(tmp_path)
    exec(script, {})
    command, *shown = session.splitlines()
    _, out, _ = outcomes(*shlex.split(command)[3:])
    assert set(shown) - {"…"} <= set(out.splitlines())
