"""Recognises a file's format by its content."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput, notice, shortened
from evaluations.outcomes.readers import (
    deepeval,
    delimited,
    harbor,
    inspect_log,
    json_lines,
    promptfoo,
    swe_bench,
    tau2_bench,
    tau_bench,
    terminal_bench,
)
from evaluations.outcomes.readers.batches import BAD_ENTRY, Batch, Numbered, batched
from evaluations.outcomes.readers.documents import BAD_JSON as BAD_JSON
from evaluations.outcomes.readers.documents import opened, read_document
from evaluations.outcomes.readers.fields import NO_TASK, Fields, names_a_task, parse_json
from evaluations.outcomes.readers.selection import NO_SELECTION, Selection, at_path, keys_of
from evaluations.outcomes.readers.source import Source

LINES_TO_TRY = 50

UNKNOWN_FORMAT = gettext_noop(
    "%(file)s is in no format that is known here: JSON Lines or CSV with the keys task and passed, "
    "tau-bench, tau2-bench, Harbor, Terminal-Bench, SWE-bench, Inspect, promptfoo, DeepEval or JUnit XML."
)
UNKNOWN_KEYS = gettext_noop(
    "%(file)s is in no format that is known here. Its keys or columns are: %(keys)s. To read it as rows, "
    "name the task with --task-field and the verdict with --passed-field."
)
UNUSED_OPTION = gettext_noop("%(option)s does not apply to %(format)s, and was not used.")
BAD_REPORT = gettext_noop("%(file)s looks like %(format)s but cannot be read: %(cause)s.")

REPORTS = {
    "tau-bench": tau_bench,
    "tau2-bench": tau2_bench,
    "Harbor": harbor,
    "Terminal-Bench": terminal_bench,
    "SWE-bench": swe_bench,
    "Inspect": inspect_log,
    "promptfoo": promptfoo,
    "DeepEval": deepeval,
}
# Reports that may also come as one JSON object a line: how to know a line, and how to read them all.
LINE_REPORTS: dict[str, tuple[Callable[[Any], bool], Callable[..., Iterator[Numbered]]]] = {
    "Harbor": (harbor.is_trial, harbor.read_trials),
    "promptfoo": (promptfoo.is_result, promptfoo.read_results),
}
WITHOUT_SCORES = ("Terminal-Bench", "SWE-bench", "JUnit XML")


class Format(NamedTuple):
    """A recognised format. `batches` reads the file; its flag says whether to keep unknown keys.

    `first_row` is a ledger's, for a message that must list its keys.
    """

    name: str
    is_ledger: bool
    batches: Callable[[Fields, bool], Iterator[Batch]]
    first_row: Any = None


def recognise(source: Source, selection: Selection = NO_SELECTION) -> Format:
    if source.path.is_dir():
        if (index := source.path / tau2_bench.INDEX).is_file() and not (source.path / harbor.RESULT).exists():
            return recognise(replace(source, path=index), selection)
        return _report("Harbor", lambda fields: harbor.read_folder(source.path, fields))
    with source.path.open("rb") as file:
        if file.read(4) == b"PK\x03\x04":
            return _from_document(inspect_log.unpack(source), source, selection)
    head = source.head().strip()
    if head.startswith((b"\xff\xfe", b"\xfe\xff")) or head[1:4:2] == b"\0\0":
        raise source.wrong_encoding()
    if head.startswith(b"<"):
        from evaluations.outcomes.readers import junit

        return _report("JUnit XML", lambda fields: junit.read(source, fields))
    is_array = re.match(rb"\[\s*[{\]]", head) is not None
    if not is_array and (found := _from_lines(head, source, selection)):
        return found
    if is_array or head.startswith(b"{"):
        return _from_document(read_document(source), source, selection)
    if header := delimited.find_header(source.head(), source.name, selection):
        row = dict.fromkeys(header.columns)
        return Format("CSV", True, lambda fields, keep: delimited.read(source, fields, header, keep), row)
    raise _unknown(source, delimited.likely_header(head))


def _from_lines(head: bytes, source: Source, selection: Selection) -> Format | None:
    """The format of a file with one JSON object a line, or None if it is no such file."""
    lines = [line for line in _first_lines(head) if line.lstrip().startswith(b"{")]
    rows = list(_parsed(lines))
    with_task = [row for row in rows if _has_task(row, selection)]
    if not with_task:
        for name, (is_row, read) in LINE_REPORTS.items():
            if any(map(is_row, rows)):
                return _report(name, lambda fields: read(json_lines.objects(source, fields), fields))  # noqa: B023
        if head and not _is_damaged_ledger(lines):
            return None
    first = next(iter(with_task or rows), None)
    return Format(
        "JSON Lines", True, lambda fields, keep: json_lines.read(source, fields, keep_unknown=keep), first
    )


def _has_task(row: Any, selection: Selection) -> bool:
    if selection.task_field:
        return isinstance(row, dict) and at_path(row, selection.task_field) is not None
    return names_a_task(row)


def _unknown(source: Source, row: Any) -> BadInput:
    if isinstance(row, dict) and row:
        return BadInput(UNKNOWN_KEYS, file=source.name, keys=keys_of(row))
    return BadInput(UNKNOWN_FORMAT, file=source.name)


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


def _from_document(document: Any, source: Source, selection: Selection) -> Format:
    rows = document if isinstance(document, list) else [document]
    if selection.task_field:
        # The rows may be a list inside the document, such as its "results".
        inner = document.values() if isinstance(document, dict) else ()
        lists = [each for each in (rows, *inner) if isinstance(each, list)]
        rows = next((each for each in lists if each and _has_task(each[0], selection)), rows)
    first = next((row for row in rows if _has_task(row, selection)), None)
    if first is None or not selection.task_field:
        for name, reader in REPORTS.items():
            if reader.recognises(document):
                return _report(name, lambda fields: reader.read(document, fields))  # noqa: B023
    if rows and first is None:
        raise _unknown(source, rows[0])
    return Format("JSON", True, lambda fields, _: batched(_ledger_rows(rows, fields)), first)


def _ledger_rows(rows: list[Any], fields: Fields) -> Iterator[Numbered]:
    for number, entry in enumerate(rows, 1):
        try:
            if not isinstance(row := opened(entry), dict):
                raise BadInput(NO_TASK, line=number)
            if attempt := fields.attempt(row, number):
                yield number, attempt
        except BadInput as fault:
            fields.notes.reject(number, fault.notice)
        except (RecursionError, ValueError) as fault:
            fields.notes.reject(number, notice(BAD_ENTRY, line=number, cause=str(fault)))


def _report(name: str, read: Callable[[Fields], Iterator[Numbered]]) -> Format:
    def batches(fields: Fields, _: bool) -> Iterator[Batch]:
        task_field, passed_field, threshold = fields.selection
        unused = {"--task-field": bool(task_field)}
        if name in WITHOUT_SCORES:
            unused |= {"--passed-field": bool(passed_field), "--threshold": threshold is not None}
        for option in filter(unused.get, unused):
            fields.notes.warn(UNUSED_OPTION, option=option, format=name)
        try:
            yield from batched(read(fields))
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = shortened(str(error), 200)
            raise BadInput(BAD_REPORT, file=fields.notes.file, format=name, cause=cause) from error

    return Format(name, False, batches)
