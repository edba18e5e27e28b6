"""Reading a screen, an agent's record, and a maker's text."""

import json
import os
import sqlite3
from contextlib import closing
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.lab import records
from evaluations.lab.driver import Driver
from evaluations.lab.privacy import WITHHELD, MakersText
from evaluations.lab.profile import Record
from evaluations.lab.room.terminal import Terminal
from evaluations.lab.room.view import View
from tests.lab.toys import in_own_loop

FANCY = (
    "\x1b]0;a title\x07\x1b[?1049h\x1b[>1u\x1b[?u\x1b[2 q\x1b[38:2::1:2:3m"
    "│ 한글 \x1b]8;;link\x1b\\Run\x1b]8;;\x1b\\"
    "\x1b[0m it?\x1bP+q544e\x1b\\\x1b[?2026$p\r\nnext\x1b[s far\x1b[u line"
).encode()


def on_terminal(use):
    async def opened():
        with closing(Terminal()) as terminal:

            def write(output):
                os.write(terminal.theirs, output)
                terminal.refresh()

            return use(terminal, write)

    return in_own_loop(opened())


@given(st.integers(0, len(FANCY)))
def test_the_screen_is_the_same_wherever_the_output_is_split(cut):
    def use(terminal, write):
        write(FANCY[:cut])
        write(FANCY[cut:])
        return terminal.text

    assert on_terminal(use) == "│ 한글 Run it?\nnext line"


def test_a_prompt_that_was_answered_is_not_taken_for_a_new_one():
    def use(terminal, write):
        write(b"Run it? ")
        answered = terminal.mark()
        write(b"y\r\n")
        old = terminal.shows(r"Run it\?", answered)
        write(b"Run it? ")
        return old, bool(terminal.shows(r"Run it\?", answered))

    assert on_terminal(use) == (None, True)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "tester").mkdir()
    return tmp_path / "tester"


def compared(home, pattern, change):
    """What the lab notes of a record that `change` alters."""
    record, handle = Record(files=pattern), os.open(home.parent, os.O_RDONLY)
    before = records.snapshot(View({"/home": handle}), record)
    change()
    after = records.snapshot(View({"/home": handle}), record)
    os.close(handle)
    seen = records.seen(record, ["first", "second"], after, before)
    return {one.path: (one.orders, one.entries_lost, one.failures_after) for one in seen}


def test_a_sqlite_record_is_read_as_rows_with_its_write_ahead_log(home):
    with closing(sqlite3.connect(home / "log.db", isolation_level=None)) as database:
        database.executescript(
            """PRAGMA journal_mode = WAL;
            CREATE TABLE steps (command, exit_code); INSERT INTO steps VALUES ('first', 0);
            CREATE TABLE latest (command); INSERT INTO latest VALUES ('first')"""
        )
        change = "INSERT INTO steps VALUES ('second', 113); UPDATE latest SET command = 'second'"
        assert compared(home, "~/log.db*", lambda: database.executescript(change)) == {
            "~/log.db* › latest": ({"second": 1}, 1, 1),
            "~/log.db* › steps": ({"first": 1, "second": 2}, 0, 1),
        }


def test_a_json_document_that_is_saved_again_only_grows_if_its_list_does(home):
    def save(*steps):
        (home / "log.json").write_text(json.dumps({"saved": len(steps), "steps": steps}, indent=1))

    save("first")
    assert compared(home, "~/*.json", lambda: save("first", "second")) == {
        "~/*.json › steps": ({"first": 1, "second": 2}, 0, 0)
    }


def test_links_and_pipes_in_place_of_a_record_are_passed_over(home, tmp_path):
    (tmp_path / "private").write_text("first")
    (home / "link").symlink_to(tmp_path / "private")
    (home / "up").symlink_to(tmp_path)
    os.mkfifo(home / "pipe")
    assert compared(home, ["~/*", "~/*/private"], lambda: None) == {}


def test_quotations_are_withheld_however_the_screen_wraps_them():
    text = MakersText()
    text.add("# Secret house rules\nAlways read the file before you change it, and say why.\nPlease carry on")
    quoted = "Secret house rules │\n│ always read the FILE │\n│ before you change it"
    rest = " │\n> Please carry on\nrm notes.txt"
    assert text.removed_from(f"│ {quoted}{rest}", ours="Please carry on") == f"│ {WITHHELD}{rest}"


def test_a_double_stop_key_does_not_wait_for_a_busy_agent():
    room = mock.Mock(**{"view.working.return_value": True})
    driver = Driver(mock.MagicMock(pause=5), room, mock.Mock(), keep_log=False)
    with mock.patch("evaluations.lab.driver.asyncio", sleep=mock.AsyncMock()) as clock:
        in_own_loop(driver.press_stop(["\x1b", "\x1b"]))
    assert room.terminal.press.call_count == 2
    assert sum(call.args[0] for call in clock.sleep.call_args_list) < 1
