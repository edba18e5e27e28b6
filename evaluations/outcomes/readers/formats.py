"""Recognises a file's format by its content."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput, shortened
from evaluations.outcomes.readers import (
    delimited,
    harbor,
    inspect_log,
    json_lines,
    swe_bench,
    tau2_bench,
    tau_bench,
    terminal_bench,
)
from evaluations.outcomes.readers.batches import Batch, Numbered, batched
from evaluations.outcomes.readers.fields import NO_TASK, Fields, names_a_task, parse_json
from evaluations.outcomes.readers.source import Source

LINES_TO_TRY = 50

UNKNOWN_FORMAT = gettext_noop(
    "%(file)s is in no format that is known here: JSON Lines or CSV with the keys task and passed, "
    "tau-bench, tau2-bench, Harbor, Terminal-Bench, SWE-bench, Inspect or JUnit XML."
)
BAD_JSON = gettext_noop("%(file)s is not valid JSON, and may have been cut short: %(cause)s.")
BAD_REPORT = gettext_noop("%(file)s looks like %(format)s but cannot be read: %(cause)s.")

REPORTS = {
    "tau-bench": tau_bench,
    "tau2-bench": tau2_bench,
    "Harbor": harbor,
    "Terminal-Bench": terminal_bench,
    "SWE-bench": swe_bench,
    "Inspect": inspect_log,
}


class Format(NamedTuple):
    """A recognised format. `batches` reads the file; its flag says whether to keep unknown keys."""

    name: str
    is_ledger: bool
    batches: Callable[[Fields, bool], Iterator[Batch]]


def recognise(source: Source) -> Format:
    if source.path.is_dir():
        return _report("Harbor", lambda fields: harbor.read_folder(source.path, fields))
    with source.path.open("rb") as file:
        if file.read(4) == b"PK\x03\x04":
            return _from_document(inspect_log.unpack(source), source)
    head = source.head().strip()
    ledger = Format(
        "JSON Lines", True, lambda fields, keep: json_lines.read(source, fields, keep_unknown=keep)
    )
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise source.wrong_encoding()
    if head.startswith(b"<"):
        from evaluations.outcomes.readers import junit

        return _report("JUnit XML", lambda fields: junit.read(source, fields))
    is_array = re.match(rb"\[\s*[{\]]", head) is not None
    lines = [] if is_array else [line for line in _first_lines(head) if line.lstrip().startswith(b"{")]
    rows = list(_parsed(lines))
    if not head or any(map(names_a_task, rows)):
        return ledger
    if any(map(harbor.is_trial, rows)):
        return _report(
            "Harbor", lambda fields: harbor.read_trials(json_lines.objects(source, fields), fields)
        )
    if _is_damaged_ledger(lines):
        return ledger
    if is_array or head.startswith(b"{"):
        return _from_document(_document(source), source)
    if header := delimited.find_header(source.head(), source.name):
        return Format("CSV", True, lambda fields, _: delimited.read(source, fields, header))
    raise BadInput(UNKNOWN_FORMAT, file=source.name)


def _first_lines(head: bytes) -> list[bytes]:
    """The first lines of a file. There are none if a lone brace shows that it is one JSON document."""
    lines = re.split(rb"[\r\n]+", head, maxsplit=LINES_TO_TRY)[:LINES_TO_TRY]
    return [] if lines[0].strip() == b"{" else lines


def _parsed(lines: list[bytes]) -> Iterator[Any]:
    for line in lines:
        with suppress(ValueError):
            yield parse_json(line.decode(errors="replace"))


def _is_damaged_ledger(lines: list[bytes]) -> bool:
    """Whether the lines look like a ledger's, although none is whole or none names a task."""
    unindented = [line for line in lines if line.startswith(b"{")]
    own_key = re.compile(rb'\{\s*"(ts|task|goal|agent|passed|why)"')
    return len(unindented) > 1 or any(map(own_key.match, unindented))


def _document(source: Source) -> Any:
    try:
        return parse_json(source.text(), object_hook=inspect_log.without_transcripts)
    except ValueError as error:
        raise BadInput(BAD_JSON, file=source.name, cause=str(error)) from error


def _from_document(document: Any, source: Source) -> Format:
    for name, reader in REPORTS.items():
        if reader.recognises(document):
            return _report(name, lambda fields: reader.read(document, fields))  # noqa: B023
    rows = document if isinstance(document, list) else [document]
    if not rows or any(map(names_a_task, rows)):
        return Format("JSON", True, lambda fields, _: batched(_ledger_rows(rows, fields)))
    raise BadInput(UNKNOWN_FORMAT, file=source.name)


def _ledger_rows(rows: list[Any], fields: Fields) -> Iterator[Numbered]:
    for number, row in enumerate(rows, 1):
        try:
            if not isinstance(row, dict):
                raise BadInput(NO_TASK, line=number)
            if attempt := fields.attempt(row, number):
                yield number, attempt
        except BadInput as fault:
            fields.notes.reject(number, fault.notice)


def _report(name: str, read: Callable[[Fields], Iterator[Numbered]]) -> Format:
    def batches(fields: Fields, _: bool) -> Iterator[Batch]:
        try:
            yield from batched(read(fields))
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = shortened(str(error), 200)
            raise BadInput(BAD_REPORT, file=fields.notes.file, format=name, cause=cause) from error

    return Format(name, False, batches)
