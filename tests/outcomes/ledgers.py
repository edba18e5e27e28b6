"""Small ledgers, and the reports on them."""

import json
import sys
from pathlib import Path

import msgspec

from evaluations.outcomes.claims import Claim
from evaluations.outcomes.readers import Reading
from evaluations.outcomes.report import analyse_files

TRUSTINDEX = [sys.executable, "-m", "trustindex"]
CASES = Path(__file__).parents[1] / "cases"


def line(task, passed, **more):
    return {"task": task, "passed": passed, **more}


def tries(task, verdicts, **more):
    """One line for each P or F."""
    return [line(task, verdict == "P", **more) for verdict in verdicts]


def as_line(attempt):
    """The attempt as the JSON object of a ledger line, which reads back as the same attempt."""
    known = {
        "ts": attempt.ts,
        "task": attempt.task,
        "goal": attempt.goal or None,
        "agent": attempt.agent or None,
        "passed": attempt.passed,
        "why": attempt.why or None,
        "confidence": attempt.confidence,
        "steps": attempt.steps or None,
    }
    present = {key: value for key, value in known.items() if value is not None or key == "passed"}
    return dict(msgspec.to_builtins(present)) | (attempt.extra or {})


def written(folder, content, name="ledger"):
    """`content` is bytes, text, or a list of lines."""
    if isinstance(content, list):
        content = "".join(json.dumps(each) + "\n" for each in content)
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def report_on(path, total=None, **options):
    report = analyse_files([Reading(path, **options)], total=total)
    assert json.loads(json.dumps(report, allow_nan=False, ensure_ascii=False).encode()) == report
    return report


def judged(report, claim):
    return Claim.parse(claim).judge(report)["verdict"]


def score(report):
    return report["passed"], report["total"]


def warned(report):
    return " ".join(warning["message"] for warning in report["warnings"])


def unreadable(report):
    return [each["reason"]["message"] for each in report["unreadable_lines"]]
