"""The folder, over many exports."""

import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from evaluations.audit.redaction import redact
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size
from ledger.writing import action
from tests.factories import make_correction, make_evaluation, make_version
from tests.file_host.hosting import crawl
from tests.ledger.helpers import grow
from tests.ledger.tampering import rewind_to
from tests.tried.reports import make_tried, make_tried_version, report_for
from trustindex.cli import main
from trustindex.file_host import crawling, exporting
from trustindex.file_host.exporting import export_site
from trustindex.file_host.folder import LIST


def stamps(host):
    return {name: (host.folder / name).stat().st_mtime_ns for name in host.contents()}


@contextmanager
def meanwhile(monkeypatch, act):
    """Commits an action on a connection of its own, once the export has made its first page."""
    respond, has_begun, is_committed = crawling.respond, threading.Event(), threading.Event()

    def elsewhere():
        assert has_begun.wait(60)
        with closing(connection), action():
            transaction.on_commit(is_committed.set)
            act()

    def respond_and_wait(request):
        response = respond(request)
        has_begun.set()
        assert is_committed.wait(60)
        return response

    monkeypatch.setattr(crawling, "respond", respond_and_wait)
    with ThreadPoolExecutor(1) as thread:
        acting = thread.submit(elsewhere)
        yield
        acting.result()


def test_only_what_changed_is_written(ada, host, capsys):
    bob = make_evaluation("Bob", "NN", ada.version)
    host.export()
    before = stamps(host)
    call_command("export_site", host.folder, url=host.url)
    assert "0 written and 0 removed" in capsys.readouterr().out
    assert stamps(host) == before

    last = log_size() - 1
    make_correction(bob, "a.1", None, note="A better note.")
    host.export()
    changed = {name for name, stamp in stamps(host).items() if before.get(name, stamp) != stamp}
    assert {"agents/bob/index.html", "log/checkpoint"} <= changed
    untouched = ("agents/ada/", "static/", "methodology/", "about/", "ranking.", "log/key")
    assert not [name for name in changed if name.startswith(untouched)]
    # The last entry gains a link to the next.
    assert [seq for seq in range(last + 1) if any(f"ledger/{seq}/" in name for name in changed)] == [last]


def test_redacted_text_is_purged_and_other_peoples_files_stay(db, host):
    theirs = {".git/config": b"[core]", "CNAME": b"example.org", "README.md": b"Ours", ".nojekyll": b"\n"}
    (host.folder / ".git").mkdir(parents=True)
    for name, content in theirs.items():
        (host.folder / name).write_bytes(content)
    report = report_for("ada", caveats={"asking.publishing": "slander"})
    ada = make_tried("Ada", make_tried_version(), report=report)
    correction = make_correction(ada, "b.2", None, reason="slander", note="slander")
    host.export()
    assert {"corrections/feed.atom", "answers.csv", "log/bodies.jsonl"} <= set(host.holding("slander"))
    theirs["agents/notes.txt"] = b"Added later"
    (host.folder / "agents/notes.txt").write_bytes(b"Added later")

    seqs = [correction.entry_id, ada.report.entry_id, *ada.answers.values_list("entry", flat=True)]
    redact(actor=OPERATOR, seqs=seqs, reason="A court said so.")
    assert host.export().removed > 0

    assert host.holding("slander") == []
    assert theirs.items() <= host.contents().items()
    assert crawl(host).faults == []
    assert main(["verify", host.url]) == 0


def test_what_is_published_meanwhile_waits_for_the_next_export(transactional_db, host, monkeypatch):
    ada = make_evaluation("Ada", "YN", make_version(axes=1))
    host.export()
    before = host.contents()
    with meanwhile(monkeypatch, lambda: make_correction(ada, "a.2", "Y")):
        assert host.export().size == log_size() - 1
    assert host.contents() == before


@pytest.mark.parametrize("files_between_looks", [20, 2000])
def test_what_is_redacted_meanwhile_is_not_exported(transactional_db, host, monkeypatch, files_between_looks):
    ada = make_evaluation("Ada", "YN", make_version(axes=1))
    seq = make_correction(ada, "a.2", "Y", reason="slander").entry_id
    monkeypatch.setattr(exporting, "FILES_BETWEEN_LOOKS", files_between_looks)
    with meanwhile(monkeypatch, lambda: redact(actor=OPERATOR, seqs=[seq], reason="A court said so.")):
        assert host.export().size == log_size() == seq + 2
    assert host.holding("slander") == []


@pytest.mark.parametrize("moves", [1, 2, 20])
def test_an_export_that_was_cut_short_is_finished_by_the_next(ada, host, monkeypatch, moves):
    seq = make_correction(ada, "a.2", "Y", reason="slander").entry_id
    replace, left = Path.replace, iter(range(moves))

    def replace_or_die(path, target):
        if next(left, None) is None:
            # A killed process does not tidy up.
            dying.setattr(shutil, "rmtree", lambda *args, **options: None)
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as dying:
        dying.setattr(Path, "replace", replace_or_die)
        with pytest.raises(KeyboardInterrupt):
            host.export()
    assert host.holding("slander")

    redact(actor=OPERATOR, seqs=[seq], reason="A court said so.")
    host.export()
    assert host.holding("slander") == []
    assert crawl(host).faults == []


def test_a_folder_that_is_something_else_is_refused(ada, host):
    host.folder.mkdir(parents=True)
    (host.folder / "thesis.tex").write_text("Mine")
    with pytest.raises(Refused, match=r"not an exported site.*thesis\.tex"):
        host.export()
    with pytest.raises(Refused, match="Not a directory"):
        export_site(host.folder / "thesis.tex", host.url)
    assert host.contents() == {"thesis.tex": b"Mine"}


def test_a_folder_that_holds_the_signing_key_is_refused(db, tmp_path, settings):
    settings.DATA_DIR = tmp_path / ".data"
    settings.DATA_DIR.mkdir()
    with pytest.raises(Refused, match="give away the signing key"):
        export_site(tmp_path, "https://example.org/")
    assert [each.name for each in tmp_path.iterdir()] == [".data"]


def test_a_terminal_sees_the_export_go_on(ada, host):
    terminal = StringIO()
    terminal.isatty = lambda: True
    call_command("export_site", host.folder, url=host.url, stderr=terminal)
    assert terminal.getvalue().startswith("Made 50 files so far\r")


def test_a_later_export_refuses_what_it_would_harm(ada, host):
    host.export()
    (host.folder / "agents/bob").mkdir()
    (host.folder / "agents/bob/index.html").write_text("Mine")
    before = host.contents()
    make_evaluation("Bob", "NN", ada.version)
    with pytest.raises(Refused, match=r"bob.index\.html was not written by an export"):
        host.export()
    assert host.contents() == before

    for listed in (["../elsewhere"], [".git/config"], ["/elsewhere"], "index.html", [1]):
        (host.folder / LIST).write_text(json.dumps({"files": listed}))
        with pytest.raises(Refused, match="is damaged"):
            host.export()


def test_an_export_of_entries_that_the_database_has_lost_is_kept(db, host):
    grow(4)
    host.export()
    rewind_to(2)
    with pytest.raises(Refused, match="this log does not extend"):
        host.export()


@pytest.mark.parametrize(
    "url",
    [
        "example.org",
        "/a/",
        "ftp://a.org/",
        "https://",
        "https://a.org/?b",
        "https://me:pw@a.org/",
        "http://a.org/../",
    ],
)
def test_an_address_that_is_not_a_sites_is_refused(url, tmp_path):
    with pytest.raises(Refused, match="not an address for a site"):
        export_site(tmp_path / "site", url)
    assert not (tmp_path / "site").exists()
