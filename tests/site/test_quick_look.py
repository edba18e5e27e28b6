import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

from trustindex.serving import quick_look


def test_it_confirms_only_the_state_that_holds_now_and_never_waits(tmp_path, monkeypatch):
    path, tomorrow = tmp_path / "a site?.sqlite3", time.time() + 3600
    monkeypatch.setattr(
        quick_look, "connection", SimpleNamespace(vendor="sqlite", settings_dict={"NAME": path})
    )
    look = quick_look.QuickLook()
    assert (look.confirms((1, tomorrow)), path.exists()) == (False, False)

    with closing(sqlite3.connect(path)) as writer, closing(look.database):
        writer.executescript("CREATE TABLE ledger_entry (seq); INSERT INTO ledger_entry VALUES (1)")
        assert (look.confirms((1, tomorrow)), look.confirms((1, time.time()))) == (True, False)
        writer.executescript("INSERT INTO ledger_entry VALUES (2)")
        assert (look.confirms((1, tomorrow)), look.confirms((2, tomorrow))) == (False, True)
        writer.execute("BEGIN EXCLUSIVE")
        assert not look.confirms((2, tomorrow))
