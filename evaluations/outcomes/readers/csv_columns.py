"""Reads a block of ordinary CSV rows column by column, which is several times quicker than row by row."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import repeat
from typing import Any

import msgspec

from evaluations.outcomes.attempts import DETAILS, Attempt, Probability
from evaluations.outcomes.readers import spellings
from evaluations.outcomes.readers.fields import NO_ZONE, Fields

TOTALS = ("total", "grand total", "합계")


def read_columns(
    cells: Sequence[Sequence[str]], numbers: Sequence[int], header: list[str], fields: Fields
) -> list[Attempt] | None:
    """The rows' attempts, without unknown columns. None if any row is not plainly an attempt."""
    columns = dict(zip(header, cells, strict=True))

    def texts(key: str) -> Any:
        return list(map(str.strip, columns[key])) if key in columns else repeat("")

    tasks, verdicts = texts("task"), _verdicts(columns["passed"], numbers, fields)
    if verdicts is None or not all(tasks):
        return None
    needs_a_look = None in verdicts or fields.selection.threshold is not None
    if needs_a_look and any(spellings.word(task) in TOTALS for task in tasks):
        return None
    times = _times(texts("ts"), numbers, fields) if "ts" in columns else repeat(None)
    confidences = (
        _confidences(texts("confidence"), numbers, fields) if "confidence" in columns else repeat(None)
    )
    steps = map(fields.steps, texts("steps"), numbers) if "steps" in columns else repeat(())
    details = [[cell or None for cell in texts(key)] if key in columns else repeat(None) for key in DETAILS]
    words = texts("agent"), repeat("") if fields.for_report else texts("goal"), texts("why")
    return list(map(Attempt, tasks, verdicts, times, *words, confidences, steps, repeat(None), *details))


def _verdicts(cells: Sequence[str], numbers: Sequence[int], fields: Fields) -> list[bool | None] | None:
    """Each spelling is read once. None if one is neither a verdict nor blank."""
    meanings = {}
    for cell in set(cells):
        try:
            spellings.yes_or_no(cell)
        except ValueError:
            return None
        meanings[cell] = fields.verdict(cell, numbers[cells.index(cell)])
    return list(map(meanings.__getitem__, cells))


def _times(cells: list[str], numbers: Sequence[int], fields: Fields) -> Sequence[datetime | None]:
    with suppress(ValueError):
        times = msgspec.convert(cells, list[datetime])
        zoned = len([time for time in times if time.tzinfo])
        if zoned == len(times):
            return times
        if not zoned:
            fields.notes.tally(NO_ZONE, numbers[0], times=len(times))
            return [datetime.combine(time, time.time(), UTC) for time in times]
    return list(map(fields.time, cells, numbers))


def _confidences(cells: list[str], numbers: Sequence[int], fields: Fields) -> Sequence[float | None]:
    with suppress(ValueError):
        stated: Sequence[str | None] = cells
        if not all(cells):
            stated = [cell or None for cell in cells]
        return msgspec.convert(stated, list[Probability | None], strict=False)
    return list(map(fields.confidence, cells, numbers))
