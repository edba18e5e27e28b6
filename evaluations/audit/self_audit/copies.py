"""Compares the rows that copy an entry's facts or body with that entry."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db.models import Model, QuerySet

from evaluations.audit.holdings import COPIES
from ledger.models import Body, Entry
from ledger.records import Holding, as_json, records, stored

ROWS_AT_ONCE = 900


@dataclass(frozen=True)
class Mirror:
    """A table with exactly one row for each entry of these kinds. The other fields are as in `Record`."""

    model: type[Model]
    kinds: tuple[str, ...]
    columns: Mapping[str, str]
    link: str = "entry"
    only: Mapping[str, object] = field(default_factory=dict)
    older: Mapping[str, object] = field(default_factory=dict)


def _mirrors() -> Iterator[Mirror]:
    rows_of = {kind: (each.model, each.link, each.only) for kind, each in records().items() if each.link}
    for kind, rows in rows_of.items():
        record, kinds = records()[kind], tuple(other for other in rows_of if rows_of[other] == rows)
        if kind == kinds[0]:
            yield Mirror(record.model, kinds, stored(record.facts), record.link, record.only, record.older)


MIRRORS = list(_mirrors())


def fact_problems() -> Iterator[str]:
    for mirror in MIRRORS:
        noun = mirror.model.__name__
        rows = QuerySet[Any](mirror.model).filter(**{f"{mirror.link}__isnull": False}, **mirror.only)
        unmet = {seq: row for seq, *row in rows.values_list(mirror.link, *mirror.columns.values())}
        for entry in Entry.objects.filter(kind__in=mirror.kinds).iterator():
            row, facts = unmet.pop(entry.seq, None), {**mirror.older, **entry.facts}
            if row is None:
                yield f"The {noun} of entry {entry.seq} is missing."
            elif list(map(as_json, row)) != [facts.get(name) for name in mirror.columns]:
                yield f"The {noun} of entry {entry.seq} does not have that entry's facts."
        for seq in unmet:
            yield f"A stored {noun} cites entry {seq}, which records no such thing."


def prose_problems() -> Iterator[str]:
    for holding in COPIES:
        copies = holding.rows().filter(held_by__isnull=False)
        rows = (copies.exclude(holding.edited) if holding.edited else copies).order_by("pk").iterator()
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            held = Body.objects.filter(entry__in={row.held_by for row in batch})
            bodies = {
                seq: json.loads(bytes(content)) for seq, content in held.values_list("entry", "content")
            }
            for row in batch:
                yield from _row_problems(holding, row, bodies.get(row.held_by))


def _row_problems(holding: Holding, row: Any, body: Mapping[str, Any] | None) -> Iterator[str]:
    due = holding.erased(row) if body is None else {**holding.older, **holding.part(row, body)}
    fault = "was redacted, yet is still stored" if body is None else "is not stored as it was written"
    wrong = [name for name in holding.fields if getattr(row, name) != due.get(name)]
    if body is not None:
        codes = holding.codes.items()
        wrong += [column for key, column in codes if as_json(getattr(row, f"code_{key}")) != due.get(key)]
    for column in wrong:
        yield f"The text of entry {row.held_by} {fault}, in {holding.model.__name__}.{column}."
