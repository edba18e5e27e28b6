"""The context manager that records one attempt."""

import math
import os
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from trustindex_base.errors import Refused
from trustindex_base.ledger_file import OpenRun, encoded
from trustindex_base.secrets import Masker

MAX_LINE_BYTES = 2**20
LONGEST_WHY = 2000
LONGEST_LABEL = 10_000
KILLED = "The recorder was killed before the check ended"
ATTRIBUTES = ("passed", "why", "confidence", "steps", "model", "version", "cost")


class Run:
    """The attempt in progress. It passes unless its block raises or calls `fail`."""

    def __init__(self, confidence: float | None) -> None:
        # These four may be set at any time before the block ends.
        self.confidence = confidence
        self.model = self.version = ""
        self.cost: float | None = None
        self.passed = True
        self.why = ""
        self.steps: list[dict[str, float | bool]] = []

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in ATTRIBUTES:
            warnings.warn(
                f"“{name}” is not recorded, and does not change the verdict. An attempt has "
                f"{', '.join(ATTRIBUTES)}, and fail(why).",
                stacklevel=2,
            )
        elif name in ("confidence", "cost") and value is not None:
            value = _probability(value) if name == "confidence" else _cost(value)
        super().__setattr__(name, value)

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
    file: str | os.PathLike[str],
    *,
    agent: str,
    task: str,
    goal: str = "",
    confidence: float | None = None,
    model: str = "",
    version: str = "",
    cost: float | None = None,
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
    run.model, run.version, run.cost = model, version, cost

    def line(passed: bool, why: str, **more: Any) -> dict[str, Any]:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        named = {"model": run.model, "version": run.version}
        details = {key: mask(str(name))[:LONGEST_LABEL] for key, name in named.items() if name}
        values = {"why": why or None, "confidence": run.confidence, **details, "cost": run.cost, **more}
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


def _cost(value: float) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"cost must be a number of 0 or more, not {value}")
    return float(value)


def ending(text: str, limit: int) -> str:
    text = text.strip()
    return text if len(text) <= limit else "…" + text[1 - limit :]
