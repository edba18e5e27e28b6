import json
import stat
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection, connections

from ledger import keystore
from ledger.errors import Refused
from ledger.reading import log_size, public_key
from tests.factories import make_correction, make_evaluation, make_version
from tests.recovery.archives import members
from trustindex.recovery import backing_up
from trustindex.recovery.backing_up import back_up


def test_it_is_one_private_file_with_every_table_and_the_key(db, tmp_path):
    path = tmp_path / "site.backup"
    path.touch(mode=0o666)
    call_command("backup", path)
    assert list(tmp_path.iterdir()) == [path]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    files, secret = members(path), keystore.secret_path(public_key())
    assert files[f"keys/{secret.name}"] == secret.read_bytes()
    # SQLite keeps its statistics in a table, once any test has run ANALYZE.
    tables = set(connection.introspection.table_names()) - {
        "django_migrations",
        "sqlite_stat1",
        "sqlite_stat4",
    }
    assert len(json.loads(files["manifest.json"])["tables"]) == len(tables)


@pytest.mark.slow
def test_it_holds_one_moment_while_an_editor_publishes(transactional_db, tmp_path, monkeypatch, new_site):
    evaluation = make_evaluation("Ada", "YYNN", make_version())
    size, dump, answers = log_size(), backing_up.dump_rows, iter("YN" * 100)

    def correct():
        make_correction(evaluation, "b.1", next(answers))
        connections.close_all()

    def dump_after_a_correction(model, file):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(correct).result(timeout=30)
        return dump(model, file)

    monkeypatch.setattr(backing_up, "dump_rows", dump_after_a_correction)
    assert back_up(tmp_path / "backup").entries == size < log_size()
    done = new_site().run("restore", tmp_path / "backup", "--nothing-newer")
    assert f"Restored and verified: {size} entries" in done.stdout
    assert done.stderr == ""


def test_a_backup_that_fails_leaves_the_last_one(db, tmp_path, monkeypatch):
    back_up(path := tmp_path / "backup")
    before = path.read_bytes()

    def full_disk(model, file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backing_up, "dump_rows", full_disk)
    with pytest.raises(Refused, match="No space left"):
        back_up(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_it_overwrites_nothing_but_a_backup(db, tmp_path):
    (tmp_path / "db.sqlite3").write_text("precious")
    for path, cause in [
        ("db.sqlite3", "not an earlier backup"),
        (".", "not an earlier"),
        ("no/file", "Cannot write"),
    ]:
        with pytest.raises(Refused, match=cause):
            back_up(tmp_path / path)
    assert (tmp_path / "db.sqlite3").read_text() == "precious"


@pytest.mark.parametrize("member", ["xl/workbook.xml", "manifest.json"])
def test_another_kind_of_zip_is_not_an_earlier_backup(db, tmp_path, member):
    with ZipFile(path := tmp_path / "scores.xlsx", "w") as archive:
        archive.writestr(member, '{"format": 1}')
    with pytest.raises(Refused, match="not an earlier backup"):
        back_up(path)
    assert list(members(path)) == [member]


def test_it_replaces_an_earlier_backup_and_clears_what_killed_ones_left(db, tmp_path):
    back_up(path := tmp_path / "site[1]")
    for name in (".site[1].0123456789abcdef", ".monday.0123456789abcdef.trustindex-draft"):
        (tmp_path / name).write_bytes(b"private")
    back_up(path)
    assert list(tmp_path.iterdir()) == [path]


def test_without_the_signing_key_it_saves_the_rest_and_says_so(db, tmp_path):
    keystore.secret_path(public_key()).unlink()
    with pytest.raises(Refused, match="lacks the log's signing key"):
        call_command("backup", tmp_path / "backup")
    assert "manifest.json" in members(tmp_path / "backup")
