"""Turns the keys of a ledger line, however they are spelled, into an attempt."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import DETAILS, Attempt, Step
from evaluations.outcomes.notices import BadInput, notice
from evaluations.outcomes.readers import spellings
from evaluations.outcomes.readers.lm_eval import Filters, is_sample
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.selection import NO_SELECTION, Selection, at_path
from evaluations.spellings import ContradictedOrder

KEYS = frozenset({"ts", "task", "goal", "agent", "passed", "why", "confidence", "steps"})
KNOWN_KEYS = KEYS.union(DETAILS)
# Where other tools' lines give the reason for a failure.
REASONS = ("error", "reason", "result", "message")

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
WRONG_ORDER = gettext_noop(
    "Dates that do not fit the given --date-order: %(count)s (first: %(value)s on line %(line)s). "
    "Those lines keep their place in the file."
)
NEEDS_THRESHOLD = gettext_noop("Some verdicts are scores. --threshold names the least score that passes.")
NEEDS_FIELD = gettext_noop("Some verdicts hold several values. --passed-field names the one that decides.")
OTHER_SCALE = gettext_noop(
    "%(file)s has a score of %(value)s (line or entry %(line)s), so its scores do not run from 0 to 1. "
    "Give --threshold, the least score that passes."
)
NEEDS_ORDER = gettext_noop(
    "%(file)s has the date %(value)s on line %(line)s, whose order is not certain. Send it again with "
    "the right date order (--date-order, or date_order): dmy, mdy or ymd."
)
NEEDS_ENCODING = gettext_noop(
    "%(file)s is not UTF-8 text at line %(line)s. Send it again with its encoding (--encoding, or "
    "encoding), such as cp949 or cp1252."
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


@lru_cache(maxsize=1024)
def known_key(key: str) -> str:
    """The ledger's own key that this one spells, in any letter case, or else the key itself."""
    return word if (word := spellings.word(key)) in KNOWN_KEYS else key


def reject_text(notes: Notes, line: int) -> None:
    notes.reject(line, notice(NOT_TEXT, line=line))
    notes.need(NEEDS_ENCODING, line=line)


@dataclass(frozen=True)
class Fields:
    """Reads the values of a line. A bad value is noted and left out; only a line with no task is lost."""

    notes: Notes
    date_order: spellings.DateOrder | None = None
    selection: Selection = NO_SELECTION
    # A report needs no goals, so an attempt may be a lighter object with the other attributes.
    for_report: bool = False
    # The first 1 that was read as a pass, and the first greater value, of each score, with their lines.
    _scales: dict[str, dict[str, tuple[float, int]]] = field(default_factory=dict)
    _filters: Filters = field(default_factory=Filters)

    def attempt(self, row: Mapping[str, Any], line: int) -> Attempt | None:
        """The attempt that a line records, or None for a skipped task or another filter's line."""
        row = self._with_known_keys(row)
        if self.selection.passed_field and is_sample(row):
            if (chosen := self._filters.choose(row, self.selection.passed_field, self.notes)) is None:
                return None
            row = chosen
        task = spellings.text(row.get("task"))
        if not task:
            raise BadInput(NO_TASK, line=line)
        verdict = row.get("passed")
        if isinstance(verdict, str) and spellings.word(verdict) in spellings.SKIPPED:
            self.notes.skipped += 1
            return None
        others = {key: value for key, value in row.items() if key not in KEYS}
        extra = parse_json(spellings.text(others)) if others else {}
        passed, why = self.verdict(verdict, line), row.get("why")
        if self.selection.is_made and not (passed or why):
            why = next((row[key] for key in REASONS if isinstance(row.get(key), str)), "")
        return Attempt(
            task=task,
            passed=passed,
            ts=self.time(row.get("ts"), line),
            agent=spellings.text(row.get("agent")),
            goal=spellings.text(row.get("goal")),
            why=spellings.text(why),
            confidence=self.confidence(row.get("confidence"), line),
            steps=self.steps(row.get("steps"), line),
            extra=extra or None,
            **{key: extra.get(key) for key in DETAILS},
        )

    def _with_known_keys(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """The row with the ledger's keys in lower case, and with the fields that the user named."""
        known = {key if known_key(key) in row else known_key(key): value for key, value in row.items()}
        for key, path in (("task", self.selection.task_field), ("passed", self.selection.passed_field)):
            if path:
                known[key] = at_path(row, path)
        return known

    def verdict(self, value: object, line: int) -> bool | None:
        if value is None or isinstance(value, bool):
            return value
        try:
            score = spellings.score(value)
        except ValueError:
            score = math.nan
        if math.isfinite(score):
            if self.selection.threshold is not None:
                return score >= self.selection.threshold
            self.check_scale(score, line)
            if score in (0, 1):
                return score == 1
            self.notes.tally(NEEDS_THRESHOLD, line)
        elif isinstance(value, dict | list):
            self.notes.tally(NEEDS_FIELD, line)
        try:
            return spellings.yes_or_no(value)
        except ValueError:
            self.notes.tally(BAD_VERDICT, line, value)
            return None

    def check_scale(self, score: float, line: int, name: str = "") -> None:
        """Refuses a file with a score of 1 and a greater one, since 1 may then be the worst grade."""
        scale = self._scales.setdefault(name, {})
        if score >= 1:
            scale.setdefault("one" if score == 1 else "greater", (score, line))
        if len(scale) > 1 and not self.notes.refusal:
            greater, at = scale["greater"]
            self.notes.refuse(BadInput(OTHER_SCALE, file=self.notes.file, value=f"{greater:g}", line=at))

    def time(self, value: object, line: int) -> datetime | None:
        if spellings.is_blank(value):
            return None
        try:
            moment = spellings.moment(value, self.date_order)
        except spellings.AmbiguousDate as error:
            template = WRONG_ORDER if isinstance(error, ContradictedOrder) else AMBIGUOUS_TIME
            self.notes.tally(template, line, value)
            self.notes.need(NEEDS_ORDER, value=spellings.text(value), line=line)
            return None
        except ValueError:
            self.notes.tally(BAD_TIME, line, value)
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
