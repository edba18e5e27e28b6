import json
import sqlite3
import threading
import uuid
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import psycopg
import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection

from ledger import redacting
from ledger.actors import OPERATOR, Actor
from ledger.errors import Refused
from ledger.formats import bodies
from ledger.models import OwedScrub
from ledger.reading import log_size
from ledger.redacting import redact_body
from ledger.snapshots import Snapshot
from ledger.writing import Event, action, append
from tests.ledger.helpers import grow, served_bodies, verified_leaves
from tests.ledger.tampering import guards_lifted, run_sql
from trustindex.cli import main

SECRET = "7 Larkspur Lane"


def test_bodies_are_served_as_the_bytes_that_the_leaves_hash(db, client):
    grow(2100)
    append(OPERATOR, Event("test.noted", {}, {"note": "line\nfeed\r and \u2028 separator"}))
    promised = [json.loads(leaf)["body"] for leaf in verified_leaves(client)]
    assert [sha256(line).hexdigest() for line in served_bodies(client)] == promised
    assert list(Snapshot().leaves()) == verified_leaves(client)


def test_a_body_is_sealed_until_the_size_at_which_its_seal_opens(db, client):
    grow(1, seal="first")
    grow(1, seal="second")
    grow(1, opens="first")
    assert [line == bodies.SEALED for line in served_bodies(client)] == [False, True, False]
    assert served_bodies(client, "?size=2") == [bodies.SEALED, bodies.SEALED]


def test_a_redaction_replaces_the_body_with_a_marker_and_leaves_the_tree(db, client):
    before = [entry.leaf for entry in grow(2)]
    snapshot = Snapshot()
    grow(1)
    assert not snapshot.is_overtaken()
    redaction = redact_body(actor=OPERATOR, seq=0, reason="A home address")
    lines = served_bodies(client)
    assert (redaction.kind, redaction.facts) == ("entry.redacted", {"entry": 0})
    assert bodies.redacted_by(lines[0]) == 3
    assert json.loads(lines[3])["reason"] == "A home address"
    assert verified_leaves(client)[:2] == before
    assert snapshot.is_overtaken()
    assert not Snapshot().is_overtaken()
    assert served_bodies(client, "?size=2")[0] == lines[0]


def test_a_sealed_body_can_be_redacted(db, client):
    grow(1, seal="first")
    redact_body(actor=OPERATOR, seq=0, reason="Private")
    assert served_bodies(client, "?size=1") == [bodies.SEALED]
    assert bodies.redacted_by(served_bodies(client)[0]) == 1


def test_a_body_that_was_simply_deleted_is_marked_missing(db, client):
    grow(1)
    with guards_lifted():
        run_sql("DELETE FROM ledger_body")
    assert served_bodies(client) == [bodies.MISSING]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"actor": Actor("grader-1", is_grader=True)}, "Only an editor"),
        ({"reason": " "}, "Give the reason"),
        ({"seq": 3}, "no entry 3"),
        ({"seq": 2**70}, "no entry"),
        ({"seq": 0}, "already been redacted"),
    ],
)
def test_a_faulty_redaction_is_refused(db, change, message):
    grow(2)
    redact_body(actor=OPERATOR, seq=0, reason="Private")
    with pytest.raises(Refused, match=message):
        redact_body(**{"actor": OPERATOR, "seq": 1, "reason": "Private", **change})
    assert log_size() == 3


def database_files_hold(text):
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        # Closing a file would drop this process's SQLite locks on it.
        connection.close()
        return any(text.encode() in path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    with connection.cursor() as cursor:
        cursor.execute("CHECKPOINT")
        cursor.execute(
            "SELECT bool_or(position(%s::bytea IN pg_read_binary_file(folder || file, 0, 9999999, true)) > 0)"
            " FROM (SELECT 'base/' || oid || '/' FROM pg_database WHERE datname = current_database())"
            " AS base(folder), pg_ls_dir(folder) AS file",
            [text.encode()],
        )
        return cursor.fetchone()[0]


def test_redacted_text_leaves_the_database_files(transactional_db):
    append(OPERATOR, Event("test.noted", {}, {"note": SECRET}))
    copy = Group.objects.create(name=SECRET)
    grow(50)
    run_sql("ANALYZE ledger_body")
    assert database_files_hold(SECRET)
    with action():
        redact_body(actor=OPERATOR, seq=0, reason="A home address")
        Group.objects.filter(pk=copy.pk).update(name="")
    assert not database_files_hold(SECRET)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's readers hold its journal open")
def test_a_scrub_that_a_reader_blocks_says_how_to_finish(transactional_db):
    append(OPERATOR, Event("test.noted", {}, {"note": SECRET}))
    run_sql("PRAGMA busy_timeout = 10")
    journal = Path(f"{connection.settings_dict['NAME']}-wal")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM ledger_body").fetchall()
        with pytest.raises(Refused, match="trustindex scrub"):
            redact_body(actor=OPERATOR, seq=0, reason="A home address")
        assert SECRET.encode() in journal.read_bytes()
        reader.rollback()
        call_command("scrub")
        assert SECRET.encode() not in journal.read_bytes()
    assert not database_files_hold(SECRET)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="runs when the suite is on PostgreSQL")
def test_a_scrub_outwaits_a_writer_in_another_database(transactional_db):
    append(OPERATOR, Event("test.noted", {}, {"note": SECRET}))
    with psycopg.connect(**connection.get_connection_params() | {"dbname": "postgres"}) as elsewhere:
        elsewhere.execute("SELECT pg_current_xact_id()")
        finishing = threading.Timer(2, elsewhere.commit)
        finishing.start()
        redact_body(actor=OPERATOR, seq=0, reason="A home address")
        finishing.join()
    assert not database_files_hold(SECRET)


def test_the_next_command_finishes_a_redaction_that_was_killed(transactional_db, monkeypatch, capsys):
    append(OPERATOR, Event("test.noted", {}, {"note": SECRET}))
    with monkeypatch.context() as dying:
        dying.setattr(redacting, "scrub_database", lambda: None)
        redact_body(actor=OPERATOR, seq=0, reason="A home address")
    assert OwedScrub.objects.exists()
    assert main(["redact", "0", "--reason", "Again"]) == 1
    assert "A redaction has not finished" in capsys.readouterr().err
    assert not OwedScrub.objects.exists()
    assert not database_files_hold(SECRET)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="runs when the suite is on PostgreSQL")
def test_a_scrub_names_what_postgresql_skipped(transactional_db):
    role = f"guest_{uuid.uuid4().hex}"
    run_sql(f"CREATE ROLE {role}; GRANT ALL ON ledger_owedscrub TO {role}; SET ROLE {role}")
    try:
        with pytest.raises(Refused, match=r"skipped .*pg_statistic: connect as the database's owner"):
            call_command("scrub")
    finally:
        run_sql(f"RESET ROLE; DROP OWNED BY {role}; DROP ROLE {role}")
