"""The context manager that records one attempt."""

import os
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from evaluations.outcomes.limits import MAX_LINE_BYTES
from evaluations.outcomes.notices import ending
from evaluations.outcomes.recording.ledger_file import OpenRun, encoded
from evaluations.outcomes.recording.secrets import Masker
from ledger.errors import Refused

LONGEST_WHY = 2000
LONGEST_LABEL = 10_000
KILLED = "The recorder was killed before the check ended"


class Run:
    """The attempt in progress. It passes unless its block raises or calls `fail`."""

    def __init__(self, confidence: float | None) -> None:
        self.confidence = confidence
        self.passed = True
        self.why = ""
        self.steps: list[dict[str, float | bool]] = []

    @property
    def confidence(self) -> float | None:
        """How sure the agent is, from 0 to 1. It may be set at any time before the block ends."""
        return self._confidence

    @confidence.setter
    def confidence(self, value: float | None) -> None:
        self._confidence = None if value is None else _probability(value)

    def step(
        self, *, confidence: float, ok: bool, irreversible: bool = False, asked: bool | None = None
    ) -> None:
        """Records one step. `ok` says whether the step was right before any help."""
        step = {"confidence": _probability(confidence), "ok": bool(ok), "irreversible": bool(irreversible)}
        self.steps.append(step if asked is None else {**step, "asked": bool(asked)})

    def fail(self, why: str) -> None:
        self.passed, self.why = False, str(why)


@contextmanager
def record(
    file: str | os.PathLike[str], *, agent: str, task: str, goal: str = "", confidence: float | None = None
) -> Iterator[Run]:
    """Appends one line to `file` when the block ends. An exception is recorded as a failure, and goes on."""
    mask = Masker()
    labels = {"task": str(task), "goal": str(goal), "agent": str(agent)}
    if not labels["task"].strip():
        raise Refused("The task needs a name.")
    if max(map(len, labels.values())) > LONGEST_LABEL:
        raise Refused(f"The task, goal and agent may each have at most {LONGEST_LABEL:,} characters.")
    labels = {key: mask(label) for key, label in labels.items() if label}
    run, run_id, started = Run(confidence), os.urandom(8).hex(), time.monotonic()

    def line(passed: bool, why: str, **more: Any) -> dict[str, Any]:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        values = {"why": why or None, "confidence": run.confidence, **more}
        present = {key: value for key, value in values.items() if value is not None}
        return {"ts": now, **labels, "passed": passed, **present, "run": run_id}

    place = OpenRun(Path(file), if_killed=line(False, KILLED))
    try:
        yield run
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            run.fail("".join(traceback.format_exception(error)))
        raise
    finally:
        # Masked again, and afresh, as the block may have loaded its keys into the environment.
        why = ending(Masker()(mask(run.why)), LONGEST_WHY)
        seconds = round(time.monotonic() - started, 3)
        whole = line(run.passed, why, steps=run.steps or None, seconds=seconds)
        if len(encoded(whole)) > MAX_LINE_BYTES:
            whole = line(run.passed, why, steps_left_out=len(run.steps), seconds=seconds)
        place.finish(whole)


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"confidence must be from 0 to 1, not {value}")
    return float(value)
