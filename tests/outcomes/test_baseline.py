"""`outcomes --baseline`: did this change break it?"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import markdown
import pytest
import yaml
from bs4 import BeautifulSoup

from tests.outcomes.ledgers import line, tries, written


def run(verdicts, **more):
    """A task for each P or F, and none for a dash."""
    return [line(f"t{n}", v == "P", why="exit=1 Boom", **more) for n, v in enumerate(verdicts) if v != "-"]


@pytest.fixture
def gate(tmp_path, outcomes):
    def compare(old, new, *options):
        return outcomes(written(tmp_path, new, "new"), "--baseline", written(tmp_path, old, "old"), *options)

    return compare


@pytest.mark.parametrize(
    ("old", "new", "options", "verdict", "broken", "mended", "missing"),
    [
        (run("P" * 30), run("F" * 6 + "P" * 24), [], "worse", 6, 0, 0),
        (run("P" * 30), run("-" * 6 + "P" * 24), [], "worse", 6, 0, 6),
        (run("P" * 30), run("F" * 5 + "P" * 25), [], "no worse", 5, 0, 0),
        (run("F" * 6), run("P" * 6), [], "better", 0, 6, 0),
        (run("PF"), run("P-"), ["--max-broken", 0], "no worse", 0, 0, 1),
        (run("PF"), run("FP"), ["--max-broken", 0], "too many broken", 1, 1, 0),
        (run("PPP"), run("FFP"), ["--max-broken", 2], "no worse", 2, 0, 0),
        (run("PP", agent="v1"), run("PF", agent="v2"), [], "no worse", 1, 0, 0),
        (
            run("P", agent="a") + run("F", agent="b"),
            run("F", agent="a") + run("P", agent="b"),
            [],
            "no worse",
            1,
            1,
            0,
        ),
        (tries("a", "P"), tries("a", "FP"), ["--max-broken", 0], "too many broken", 1, 0, 0),
        (tries("a", "P"), tries("a", "PF"), ["--max-broken", 0], "too many broken", 1, 0, 0),
        (tries("a", "F"), tries("a", "FP"), [], "no worse", 0, 0, 0),
        (tries("a", "PPP"), tries("a", "PFP"), [], "no worse", 1, 0, 0),
        (tries("é", "P"), tries("e\u0301 ", "P"), ["--max-broken", 0], "no worse", 0, 0, 0),
        (run("PP"), [], [], "undecided", 2, 0, 2),
        ([*run("P"), "torn"], run("PF"), ["--max-broken", 0], "undecided", 0, 0, 0),
        (run("P"), [*run("P"), "torn"], ["--max-broken", 0], "undecided", 0, 0, 0),
        (run("PP"), [*run("P"), "torn"], ["--max-broken", 1], "no worse", 1, 0, 1),
        ([*run("P"), "torn"], run("PP"), ["--max-broken", 0], "no worse", 0, 0, 0),
    ],
)
def test_the_gate_pairs_tasks(gate, old, new, options, verdict, broken, mended, missing):
    status, out, _ = gate(old, new, "--json", *options)
    found = json.loads(out)["baseline"]
    assert (found["verdict"], status) == (verdict, int(verdict not in ("better", "no worse")))
    assert [len(found[kind]) for kind in ("broken", "mended", "missing")] == [broken, mended, missing]
    assert gate(old, new, *options)[0] == status


def test_the_baseline_is_not_pooled_and_every_output_names_the_changed_tasks(gate, tmp_path):
    page, summary = tmp_path / "page.html", tmp_path / "summary.md"
    status, out, err = gate(
        run("P" * 29 + "F"), run("F" * 8 + "-" + "P" * 21), "--html", page, "--markdown", summary
    )
    sentence = "Worse than the baseline: 9 tasks broke and 1 mended (p = 0.021)."
    assert (status, err.strip()) == (1, sentence)
    for text in (out, page.read_text(), summary.read_text()):
        for words in (sentence, "21 of 29", "t7", "t8", "t29", "exit=1 Boom", "missing"):
            assert words in text


def test_a_baseline_that_gives_nothing_is_refused(gate):
    for old in ([], [{"task": "t0", "success": True}]):
        status, _, err = gate(old, run("P"))
        assert (status, "nothing can be compared" in err) == (1, True)


def test_markdown_keeps_a_files_text_as_text(gate):
    name = "a|b <img src=x> [l](https://example.org) @team #12 `c` *d* _e_ snake_case\\"
    _, out, _ = gate([line(name, True)], [line(name, False, why=name)], "--markdown")
    page = BeautifulSoup(markdown.markdown(out, extensions=["tables"]), "html.parser")
    assert not page.select("img, a, code, em")
    assert page.select_one("td").text.replace("\u200b", "").startswith(name)
    assert not re.search(r"@team|#12|https://", out)


def test_no_output_overwrites_a_run(tmp_path, outcomes):
    old, new = written(tmp_path, run("P"), "old.jsonl"), written(tmp_path, run("F"), "new.jsonl")
    before = old.read_bytes()
    for words in ([new, "--baseline", old, "--html", old], ["--markdown", old, new]):
        status, _, err = outcomes(*words)
        assert (status, "would overwrite" in err, old.read_bytes()) == (1, True, before)
    for words in (["--max-broken", 0], ["--json", "--markdown"], ["--threshold", "nan"]):
        with pytest.raises(SystemExit, match="2"):
            outcomes(new, *words)


def test_a_perfect_small_run_supports_the_readmes_claim(tmp_path, outcomes):
    readme = (Path(__file__).parents[2] / "README.md").read_text()
    options = shlex.split(re.search(r"outcomes runs.jsonl (--claim .*)", readme)[1], comments=True)
    assert outcomes(written(tmp_path, run("P")), *options)[0] == 0


@pytest.mark.slow
def test_the_manuals_recipe_stops_a_pull_request_that_breaks_a_test(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "agent-builders.md").read_text()
    steps = [step["run"] for step in yaml.safe_load(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])]
    (project := tmp_path / "project").mkdir()
    environment = {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
    }

    def shell(command):
        return subprocess.run(["bash", "-ec", command], cwd=project, env=environment).returncode

    written(project, "def test_login(): pass", "test_app.py")
    shell("git init -q; git add .; git -c user.name=a -c user.email=a@example.org commit -qm a")
    shell("git update-ref refs/remotes/origin/main HEAD")
    written(project, "def test_login(): assert 1 == 2", "test_app.py")
    assert list(map(shell, steps)) == [0, 0, 0, 1]
    assert re.search(r"1 task broke.*test_login", (tmp_path / "summary.md").read_text(), re.DOTALL)
