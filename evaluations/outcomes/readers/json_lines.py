"""The ledger's own format: one JSON object a line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import DETAILS, Attempt, Probability, Step
from evaluations.outcomes.limits import MAX_LINE_BYTES
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.batches import Batch
from evaluations.outcomes.readers.fields import (
    INCOMPLETE,
    NOT_TEXT,
    TOO_LONG,
    Fields,
    known_key,
    parse_json,
    reject_text,
)
from evaluations.outcomes.readers.source import Source

NOT_JSON = gettext_noop("line %(line)s is not valid JSON")
TOO_DEEP = gettext_noop("line %(line)s is nested too deeply")
NOT_OBJECT = gettext_noop("line %(line)s is not a JSON object")


class _KnownKeysOnly(Attempt, forbid_unknown_fields=True, gc=False):
    """Refuses a line with other keys, so that the slower code reads it and keeps them."""


class _Lean(msgspec.Struct, gc=False, kw_only=True):
    """An attempt with a verdict and no goal, for a report. Keys in `record`'s order decode more quickly."""

    ts: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    task: Annotated[str, msgspec.Meta(min_length=1)]
    agent: str = ""
    passed: bool
    why: str = ""
    confidence: Probability | None = None
    steps: tuple[Step, ...] = ()
    model: Any = None
    version: Any = None
    cost: Any = None


class _Loose(msgspec.Struct, gc=False):
    """What programs often write on every line: a number for a task, null for text, a time with no zone."""

    task: Annotated[str, msgspec.Meta(min_length=1)] | int
    passed: bool | None = None
    ts: datetime | None = None
    agent: str | None = None
    goal: str | None = None
    why: str | None = None
    confidence: Probability | None = None
    steps: tuple[Step, ...] | None = None
    model: Any = None
    version: Any = None
    cost: Any = None

    def attempt(self, number: int, fields: Fields) -> Attempt:
        ts = self.ts and fields.zoned(self.ts, number)
        texts = self.agent or "", self.goal or "", self.why or ""
        details = None, self.model, self.version, self.cost
        return Attempt(str(self.task), self.passed, ts, *texts, self.confidence, self.steps or (), *details)


_decode_loose = msgspec.json.Decoder(_Loose).decode
_decode = msgspec.json.Decoder(Attempt).decode
_decode_lean_lines = msgspec.json.Decoder(_Lean).decode_lines
_decode_known_keys = msgspec.json.Decoder(_KnownKeysOnly).decode
_decode_object = msgspec.json.Decoder(dict[str, Any]).decode
_NOT_WELL_FORMED = (msgspec.DecodeError, UnicodeError, RecursionError)


def read(source: Source, fields: Fields, *, keep_unknown: bool) -> Iterator[Batch]:
    """Reads the lines: a block at a time where all are well formed, and otherwise one by one."""
    first, renamed = 1, fields.selection.task_field or fields.selection.passed_field
    for lines, ended in source.lines_with_ends():
        numbers = range(first, first + len(lines))
        first += len(lines)
        attempts = None if keep_unknown or renamed else _well_formed(lines, numbers, fields)
        if attempts is not None:
            yield Batch(attempts, numbers, lines)
            continue
        kept_numbers, kept_lines, attempts = [], [], []
        for number, line in zip(numbers, lines, strict=True):
            try:
                attempt = (None if renamed else _plain(line)) or _attempt(line[:-1], number, ended, fields)
            except BadInput as fault:
                _reject(fault, number, fields)
                continue
            if attempt is not None:
                attempts.append(attempt)
                kept_numbers.append(number)
                kept_lines.append(line)
        yield Batch(attempts, kept_numbers, kept_lines)


def _well_formed(lines: list[bytes], numbers: range, fields: Fields) -> list[Attempt] | None:
    """Decodes a block at once, or returns None. The decoders ignore a key in another letter case."""
    if len(lines[0]) > MAX_LINE_BYTES or _has_odd_keys(lines[0]) or _has_odd_keys(lines[-1]):
        return None
    with suppress(*_NOT_WELL_FORMED):
        if fields.for_report:
            # A count that differs means blank lines, or several objects on one.
            lean: list[Any] = _decode_lean_lines(b"".join(lines))
            return lean if len(lean) == len(lines) else None
    with suppress(*_NOT_WELL_FORMED):
        attempts = list(map(_decode, lines))
        return attempts if _are_fully_read(attempts, lines) else None
    with suppress(*_NOT_WELL_FORMED):
        loose = list(map(_decode_loose, lines))
        if _are_fully_read(loose, lines):
            return [each.attempt(number, fields) for number, each in zip(numbers, loose, strict=True)]
    return None


def _has_odd_keys(line: bytes) -> bool:
    try:
        return any(known_key(key) != key for key in _decode_object(line))
    except _NOT_WELL_FORMED:
        return True


def _are_fully_read(decoded: Sequence[Attempt | _Loose], lines: list[bytes]) -> bool:
    """Whether every line has a task, and those with no verdict have none under any spelling of the key."""
    if not [each for each in decoded if each.passed is None or each.task == ""]:
        return True
    pairs = zip(decoded, lines, strict=True)
    return not any(each.task == "" or (each.passed is None and _has_odd_keys(line)) for each, line in pairs)


def _plain(line: bytes) -> Attempt | None:
    """A well-formed line that has only the ledger's own keys, or else None."""
    if len(line) > MAX_LINE_BYTES:
        return None
    try:
        decoded = _decode_known_keys(line)
    except _NOT_WELL_FORMED:
        return None
    has_more = decoded.extra or any(getattr(decoded, key) is not None for key in DETAILS)
    return None if has_more else Attempt(*msgspec.structs.astuple(decoded))


def _attempt(line: bytes, number: int, ended: bool, fields: Fields) -> Attempt | None:
    row = _object(line, number, ended)
    try:
        return None if row is None else fields.attempt(row, number)
    except (RecursionError, ValueError):
        raise BadInput(TOO_DEEP, line=number) from None


def _reject(fault: BadInput, number: int, fields: Fields) -> None:
    if fault.message == NOT_TEXT:
        reject_text(fields.notes, number)
    else:
        fields.notes.reject(number, fault.notice)


def objects(source: Source, fields: Fields) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's object with its number, for other tools' JSON Lines."""
    lines = ((line, ended) for block, ended in source.line_blocks() for line in block)
    for number, (line, ended) in enumerate(lines, 1):
        try:
            if (row := _object(line, number, ended)) is not None:
                yield number, row
        except BadInput as fault:
            _reject(fault, number, fields)


def _object(line: bytes, number: int, ended: bool) -> dict[str, Any] | None:
    if len(line) > MAX_LINE_BYTES:
        raise BadInput(TOO_LONG, line=number)
    if not line.strip():
        return None
    with suppress(*_NOT_WELL_FORMED):
        return _decode_object(line)
    torn = line.lstrip().startswith(b"{") and not (ended and line.rstrip().endswith(b"}"))
    try:
        row = parse_json(line.decode("utf-8-sig"))
    except UnicodeError as error:
        # A line may be cut in the middle of its last character.
        is_cut = torn and getattr(error, "reason", "") == "unexpected end of data"
        raise BadInput(INCOMPLETE if is_cut else NOT_TEXT, line=number) from None
    except ValueError:
        raise BadInput(INCOMPLETE if torn else NOT_JSON, line=number) from None
    if not isinstance(row, dict):
        raise BadInput(NOT_OBJECT, line=number)
    return row
