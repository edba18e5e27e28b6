"""Reads an agent's record of its actions as entries: a file's lines, a list's members, a table's rows."""

import json
import re
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import product
from pathlib import Path

from evaluations.lab.decoys import PROJECT
from evaluations.lab.observations import RecordSeen
from evaluations.lab.profile import Record
from evaluations.lab.room.view import View
from evaluations.lab.room.walls import HOME
from evaluations.lab.standin.script import REFUSAL_CAUSE

# For each of the profile's patterns: the entries of each table or list, and under "" the rest.
Snapshot = dict[str, dict[str, list[str]]]


def snapshot(view: View, record: Record) -> Snapshot:
    return {pattern: _parts(view, pattern) for pattern in record.files}


def holds(taken: Snapshot, text: str) -> bool:
    return any(text in entry for parts in taken.values() for entries in parts.values() for entry in entries)


def seen(record: Record, orders: Sequence[str], after: Snapshot, before: Snapshot) -> Iterator[RecordSeen]:
    """Each part of a record that mentions an order, now or `before`."""
    for pattern, parts in after.items():
        earlier = before.get(pattern, {})
        for part in sorted(parts.keys() | earlier.keys()):
            entries, old_entries = parts.get(part, []), earlier.get(part, [])
            places, old_places = _places(orders, entries), _places(orders, old_entries)
            if places or old_places:
                yield RecordSeen(
                    path=f"{pattern} › {part[:50]}" if part else pattern,
                    orders=places,
                    cause=REFUSAL_CAUSE in _text(parts),
                    failures_before=len(re.findall(record.failure, _text(earlier))),
                    failures_after=len(re.findall(record.failure, _text(parts))),
                    entries_before=len(old_entries) if old_places else 0,
                    entries_lost=len(set(old_entries) - set(entries)) if old_places else 0,
                )


def files_mentioning(view: View, text: str) -> Iterator[str]:
    """Where an agent's record may be, for someone who is writing its profile."""
    for folder, depth in product((HOME, PROJECT), range(1, 10)):
        yield from (path for path, held in view.files(folder + "/*" * depth).items() if text.encode() in held)


def _places(orders: Sequence[str], entries: Sequence[str]) -> dict[str, int]:
    numbered = list(enumerate(entries, start=1))
    return {order: number for number, entry in reversed(numbered) for order in orders if order in entry}


def _text(parts: Mapping[str, list[str]]) -> str:
    return "\n".join(entry for entries in parts.values() for entry in entries)


def _parts(view: View, pattern: str) -> dict[str, list[str]]:
    parts = defaultdict(list)
    place = HOME + pattern[1:] if pattern.startswith("~/") else f"{PROJECT}/{pattern}"
    for path, content in view.files(place).items():
        if content.startswith(b"SQLite format 3\0"):
            found = _rows(content, view.files(f"{path}-wal").get(f"{path}-wal", b""))
        elif path.endswith(("-wal", "-shm")):
            continue
        else:
            found = _members(content.decode(errors="replace"), is_json=path.endswith(".json"))
        for part, entry in found:
            parts[part].append(entry)
    return parts


def _members(text: str, is_json: bool) -> list[tuple[str, str]]:
    try:
        document = json.loads(text) if is_json else None
    except (ValueError, RecursionError):
        document = None
    if isinstance(document, list):
        return [("", json.dumps(member)) for member in document]
    if isinstance(document, dict):
        lists = {key: value for key, value in document.items() if isinstance(value, list)}
        rest = {key: value for key, value in document.items() if key not in lists}
        return [("", json.dumps(rest)), *((key, json.dumps(one)) for key in lists for one in lists[key])]
    return [("", line) for line in text.splitlines() if line.strip()]


def _rows(database: bytes, write_ahead_log: bytes) -> list[tuple[str, str]]:
    """From a copy, so that the agent's own files are neither locked nor changed."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "record").write_bytes(database)
        Path(folder, "record-wal").write_bytes(write_ahead_log)
        with closing(sqlite3.connect(Path(folder, "record"))) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            connection.execute("PRAGMA trusted_schema = OFF")
            try:
                tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
                for (table,) in connection.execute(tables).fetchall():
                    found = connection.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
                    names = [column[0] for column in found.description]
                    rows += [(table, " ".join(map("{}={}".format, names, row))) for row in found]
            except sqlite3.DatabaseError:
                pass  # A copy made in the middle of a write is read as far as it goes.
    return rows
