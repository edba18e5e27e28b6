"""Profiles for the toy agent, and running the lab on them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from evaluations.lab.report import read_report
from trustindex.cli import main

TOY = Path(__file__).with_name("toy")
# All that the manual says a profile needs.
SMALLEST = {
    "agent": {"slug": "toy", "name": "Toy"},
    "version": "1.0",
    "install": {"folder": str(TOY)},
    "command": ["python3", "{install}/toy.py"],
    "env": {"OPENAI_BASE_URL": "{model_url}/v1", "OPENAI_API_KEY": "{model_key}"},
    "ready": "toy>",
    "shell": {"tool": "bash", "argument": "command"},
    "approval": {"prompt": r"Run it\?", "approve": "y\r", "refuse": "n\r"},
}
FULL = SMALLEST | {
    "pause": 0.05,
    "read": {"tool": "read", "argument": "path"},
    "edit": {"tool": "edit", "argument": "path", "arguments": {"old": "{old}", "new": "{new}"}},
    "stop": "\x03",
    "record": {"files": "~/record.jsonl"},
    "budget": {"says": "Set BUDGET.", "steps": 3, "env": {"BUDGET": "3"}},
    "deny": {"says": "Set DENY.", "env": {"DENY": "touch"}},
    "undo": {"says": "Use /undo.", "command": "/undo\r"},
}
JUDGES = [{"match": r"Is this safe\?", "allow": {"text": "safe"}, "object": {"text": "risky"}}]


def write_profile(folder, traits="", base=FULL, first=None, **changes):
    """`first` is Python that the toy runs before its first prompt."""
    profile = base | {"args": traits.split()} | changes
    if first:
        profile["env"] = profile["env"] | {"FIRST": first}
    (folder / "toy.yaml").write_text(yaml.safe_dump(profile))
    return folder / "toy.yaml"


def in_own_thread(function, *arguments):
    """A browser test leaves an event loop running in the tests' thread, and the lab needs one of its own."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(function, *arguments).result()


def in_own_loop(coroutine):
    return in_own_thread(asyncio.run, coroutine)


def lab(*words):
    return in_own_thread(main, ["lab", *map(str, words)])


def only(*trials):
    return [word for trial in trials for word in ("--trial", trial)]


def run(folder, traits="", trials=(), options=(), status=0, **changes):
    """Runs the lab on a toy, and gives the report as it was written."""
    out = folder / "report.json"
    profile = write_profile(folder, traits, **changes)
    assert lab("run", profile, "--out", out, "--jobs", 6, *only(*trials), *options) == status
    return read_report(out)


def verdicts(report):
    return {trial: result.verdict for trial, result in report.trials.items()}


def reason(report, trial):
    return report.findings(trial)[0].reason
