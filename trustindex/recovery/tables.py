"""Any model's rows as JSON Lines, and back, exactly as they were."""

import base64
import json
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import IO

from django.apps.registry import Apps
from django.db import connection
from django.db.models import Model, QuerySet

from trustindex.recovery.archive import Table

ROWS_AT_ONCE = 500


def stored_models(registry: Apps) -> dict[str, type[Model]]:
    """Every model that has a table of its own, those behind many-to-many fields among them."""
    return {
        model._meta.label_lower: model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def _spelling(value: object) -> str:
    """Writes a value in a form that the field's `to_python` reads back."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def dump_rows(model: type[Model], file: IO[bytes]) -> Table:
    table = Table([field.attname for field in model._meta.local_concrete_fields], 0)
    encode = json.JSONEncoder(default=_spelling, separators=(",", ":")).encode
    rows = QuerySet(model).order_by(model._meta.pk.attname).values_list(*table.columns).iterator(ROWS_AT_ONCE)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        file.write("".join(f"{encode(row)}\n" for row in batch).encode())
        table.rows += len(batch)
    return table


def load_rows(model: type[Model], columns: Sequence[str], lines: Iterable[bytes]) -> int:
    """Inserts the rows in plain SQL, since the ORM would overwrite their `auto_now` fields."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[name] for name in columns]
    quote = connection.ops.quote_name
    names, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    count, remaining = 0, iter(lines)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, ROWS_AT_ONCE)):
            rows = [
                [
                    None if value is None else field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in batch
            ]
            cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})", rows)
            count += len(rows)
    return count
