from copy import copy

import pytest
from django.core import checks
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import IntegrityError, connection, transaction
from django.db.migrations import Migration

from ledger import guards
from ledger.actors import OPERATOR
from ledger.models import AppendOnlyError, Body, Entry, LogKey
from ledger.redacting import redact_body
from tests.ledger.helpers import grow
from tests.ledger.tampering import run_sql

COLUMNS = "leaf, hashes, kind, at, seal, opens, redacts"
COPY = f"INTO ledger_entry (seq, {COLUMNS}) SELECT {{to}}, {COLUMNS} FROM ledger_entry WHERE seq = {{of}}"
ATTEMPTS = [
    "UPDATE ledger_entry SET kind = 'other' WHERE seq = 0",
    "UPDATE ledger_body SET content = content",
    "UPDATE ledger_logkey SET verifier = 'other'",
    "DELETE FROM ledger_entry WHERE seq = 1",
    "DELETE FROM ledger_entry",
    "DELETE FROM ledger_body WHERE entry_id = 0",
    "DELETE FROM ledger_logkey",
    f"INSERT {COPY.format(to=4, of=0)}",
    f"INSERT {COPY.format(to=-1, of=0)}",
    f"INSERT {COPY.format(to=0, of=1)} ON CONFLICT (seq) DO UPDATE SET leaf = excluded.leaf",
    "INSERT INTO ledger_body (entry_id, content) SELECT 1, content FROM ledger_body WHERE entry_id = 0",
]
PARTICULAR_ATTEMPTS = {
    "sqlite": [
        f"REPLACE {COPY.format(to=0, of=1)}",
        f"REPLACE {COPY.format(to=3, of=2)}",
        "REPLACE INTO ledger_body (entry_id, content) VALUES (0, x'00')",
        "REPLACE INTO ledger_logkey (first_size, verifier) VALUES (0, 'other')",
    ],
    "postgresql": [
        f"SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE ledger_{table} CASCADE"
        for table in ("entry", "body", "logkey")
    ],
}


@pytest.mark.parametrize("statement", ATTEMPTS + PARTICULAR_ATTEMPTS[connection.vendor])
def test_the_database_refuses_to_change_the_log(db, statement):
    grow(2)
    redact_body(actor=OPERATOR, seq=1, reason="Private")
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        run_sql(statement)


@pytest.mark.parametrize("model", [Entry, Body, LogKey])
def test_the_models_refuse_to_change_the_log(db, model):
    grow(1)
    row = model.objects.get()
    for attempt in (row.save, row.delete, model.objects.all().delete, lambda: model.objects.update(pk=5)):
        with pytest.raises(AppendOnlyError):
            attempt()


def test_missing_guards_are_reported_and_migrate_puts_them_back(transactional_db):
    def warnings():
        return [message.id for message in checks.run_checks(tags=["database"], databases=["default"])]

    assert warnings() == []
    guards.lift()
    assert warnings() == ["ledger.W001"]
    call_command("migrate", verbosity=0)
    assert warnings() == []


def test_a_migration_can_remake_the_ledgers_table_and_it_ends_up_guarded(transactional_db):
    grow(2)
    kind = Entry._meta.get_field("kind")
    wider = copy(kind)
    wider.max_length += 1
    emit_pre_migrate_signal(0, False, "default", plan=[(Migration("0002_wider", "ledger"), False)])
    with connection.schema_editor() as schema:
        schema.alter_field(Entry, kind, wider)
        schema.alter_field(Entry, wider, kind)
    emit_post_migrate_signal(0, False, "default")
    assert guards.missing() == []
    assert grow(1)[0].seq == 2
