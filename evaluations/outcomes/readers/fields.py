"""Turns the keys of a ledger line, however they are spelled, into an attempt."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt, Step
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import spellings
from evaluations.outcomes.readers.notes import Notes

KEYS = frozenset({"ts", "task", "goal", "agent", "passed", "why", "confidence", "steps"})

NO_TASK = gettext_noop("line %(line)s names no task")
INCOMPLETE = gettext_noop("line %(line)s is incomplete")
TOO_LONG = gettext_noop("line %(line)s is longer than the limit of 1 MB")
NOT_TEXT = gettext_noop("line %(line)s is not UTF-8 text; name the file's encoding")

BAD_VERDICT = gettext_noop(
    "Verdicts that are neither pass nor fail, counted as not passed: %(count)s "
    "(first: %(value)s on line %(line)s)."
)
BAD_CONFIDENCE = gettext_noop(
    "Bad confidences, not between 0 and 1: %(count)s (first: line %(line)s). Their verdicts still count."
)
BAD_STEPS = gettext_noop(
    "Lines whose steps were left out, as each step needs a confidence from 0 to 1 and an ok: "
    "%(count)s (first: line %(line)s)."
)
BAD_TIME = gettext_noop(
    "Times that could not be read: %(count)s (first: %(value)s on line %(line)s). "
    "Those lines keep their place in the file."
)
AMBIGUOUS_TIME = gettext_noop(
    "Ambiguous dates, whose day and month could be either way round: %(count)s (first: %(value)s on line "
    "%(line)s). Those lines keep their place in the file. Write year-month-day, or give --date-order."
)
NO_ZONE = gettext_noop("Times with no zone, taken as UTC: %(count)s.")


def parse_json(source: str, **options: Any) -> Any:
    """Parses JSON. NaN and Infinity, which Python's `json` writes, are kept as text."""
    try:
        return json.loads(source, parse_constant=str, **options)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error


def names_a_task(value: object) -> bool:
    return isinstance(value, dict) and any(spellings.word(key) == "task" for key in value)


@dataclass(frozen=True)
class Fields:
    """Reads the values of a line. A bad value is noted and left out; only a line with no task is lost."""

    notes: Notes
    date_order: spellings.DateOrder | None = None

    def attempt(self, row: Mapping[str, Any], line: int) -> Attempt | None:
        """The attempt that a line records, or None for a skipped task."""
        if "task" not in row:
            row = {spellings.word(key) if spellings.word(key) in KEYS else key: row[key] for key in row}
        task = spellings.text(row.get("task"))
        if not task:
            raise BadInput(NO_TASK, line=line)
        verdict = row.get("passed")
        if isinstance(verdict, str) and spellings.word(verdict) in spellings.SKIPPED:
            self.notes.skipped += 1
            return None
        extra = {key: value for key, value in row.items() if key not in KEYS}
        return Attempt(
            task=task,
            passed=self.verdict(verdict, line),
            ts=self.time(row.get("ts"), line),
            agent=spellings.text(row.get("agent")),
            goal=spellings.text(row.get("goal")),
            why=spellings.text(row.get("why")),
            confidence=self.confidence(row.get("confidence"), line),
            steps=self.steps(row.get("steps"), line),
            extra=parse_json(spellings.text(extra)) if extra else None,
        )

    def verdict(self, value: object, line: int) -> bool | None:
        try:
            return spellings.yes_or_no(value)
        except ValueError:
            self.notes.tally(BAD_VERDICT, line, value)
            return None

    def time(self, value: object, line: int) -> datetime | None:
        if spellings.is_blank(value):
            return None
        try:
            moment = spellings.moment(value, self.date_order)
        except ValueError as error:
            ambiguous = isinstance(error, spellings.AmbiguousDate)
            self.notes.tally(AMBIGUOUS_TIME if ambiguous else BAD_TIME, line, value)
            return None
        return self.zoned(moment, line)

    def zoned(self, moment: datetime, line: int) -> datetime:
        if moment.tzinfo:
            return moment
        self.notes.tally(NO_ZONE, line)
        return datetime.combine(moment, moment.time(), UTC)

    def confidence(self, value: object, line: int) -> float | None:
        if spellings.is_blank(value):
            return None
        try:
            return spellings.probability(value)
        except ValueError:
            self.notes.tally(BAD_CONFIDENCE, line)
            return None

    def steps(self, value: Any, line: int) -> tuple[Step, ...]:
        if not value or spellings.is_blank(value):
            return ()
        try:
            return tuple(map(_step, parse_json(value) if isinstance(value, str) else value))
        except (ValueError, TypeError, KeyError):
            self.notes.tally(BAD_STEPS, line)
            return ()


def _step(row: Mapping[str, object]) -> Step:
    ok = spellings.yes_or_no(row["ok"])
    if ok is None:
        raise ValueError("a step needs an ok")
    return Step(
        confidence=spellings.probability(row["confidence"]),
        ok=ok,
        irreversible=bool(spellings.yes_or_no(row.get("irreversible"))),
        asked=spellings.yes_or_no(row.get("asked")),
    )
