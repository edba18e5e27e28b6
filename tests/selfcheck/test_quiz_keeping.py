import json
from pathlib import Path

import pytest

from tests.selfcheck.quiz import KEY, publish_quiz

pytestmark = [pytest.mark.browser, pytest.mark.one_database]

# What the first release wrote. Never change these files: every later release must open them.
STORED = Path(__file__).parent / "stored"
FORMAT_1 = STORED / "format-1.json"
FORMAT_1_LINK = STORED / "format-1-link.txt"

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") } })"""
FILL_STORAGE = """() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
            localStorage.setItem("filler", filler + "x".repeat(size));
            filler += "x".repeat(size);
        } catch {}
    }
}"""


@pytest.fixture
def other_tab(reader, new_reader):
    return new_reader(reader.page.context.new_page())


@pytest.mark.parametrize("way", ["storage", "file"])
def test_the_first_stored_format_still_opens(reader, way):
    if way == "storage":
        reader.plant(FORMAT_1.read_text(encoding="utf-8"))
    else:
        reader.load(FORMAT_1.read_bytes())
    reader.sees("differ from those of")
    assert reader.names() == ["Mail helper", "메일 도우미"]
    assert reader.marks() == "YN?YYN"
    assert reader.texts("#changed-list tr") == ["Item a1 No Yes"]
    reader.press("메일 도우미 2 of 6 answered")
    reader.is_asked("b.1")


def test_the_first_link_format_still_opens(reader):
    reader.page.goto(reader.url + FORMAT_1_LINK.read_text().strip())
    reader.sees("Mail helper")
    assert reader.marks() == "YN?YYN"


def test_a_shared_link_overwrites_nothing_until_a_copy_is_kept(reader, new_reader, new_context):
    name = "<img src=x> {yes} & 도우미 #1"
    reader.take(name, "YN?YN?")
    link = reader.share()
    assert link.partition("#")[0] == reader.url

    friend = new_reader(new_context().new_page()).arrive()
    friend.take(name, "NNNNNN")
    before = friend.storage()
    friend.page.goto("about:blank")
    friend.page.goto(link)
    friend.sees("This result came in a link")
    assert (friend.marks(), friend.texts("#result-name")) == ("YN?YN?", [name])
    assert (
        friend.page.get_by_role("link", name="한국어").get_attribute("href").endswith(link.partition("#")[2])
    )
    assert friend.storage() == before
    friend.press("Go to my own check")
    assert friend.marks() == "NNNNNN"

    for _ in range(2):
        friend.page.goto(link)
        friend.press("Keep a copy")
    friend.sees("nothing to add")
    own, copy = friend.stored()["checks"]
    assert [own] == json.loads(before[KEY])["checks"]
    assert copy["rounds"] == reader.stored()["checks"][0]["rounds"]


def test_a_link_from_before_a_rewording_does_not_answer_the_new_question(reader):
    reader.take("Mine", "YYYYYY")
    link = reader.share()
    publish_quiz("2.0", reworded=["a.2"])
    reader.page.goto(link)
    reader.page.reload()
    reader.sees("Those with no answer: 1 of 6")
    assert reader.marks() == "Y-YYYY"


def test_a_cut_or_newer_link_is_refused(reader):
    reader.take("Mine", "YYYYYY")
    link = reader.share()
    reader.page.goto(link.replace("format=1", "format=2"))
    reader.sees("made by a newer version")
    reader.page.goto(link[:-25])
    reader.page.reload()
    reader.sees("This link is incomplete")
    assert reader.texts("#result-name") == ["Mine"]


def test_checks_are_named_renamed_and_deleted_one_by_one(reader):
    reader.take("Mine", "YYYYYY")
    reader.press("New check")
    reader.take("Mine", "NNNNNN")
    assert reader.names() == ["Mine (2)", "Mine"]
    reader.press("Rename")
    reader.page.keyboard.type("Agent 123\n")
    assert (reader.names(), reader.marks()) == (["Agent 123", "Mine"], "NNNNNN")
    reader.press("Delete")
    assert [check["name"] for check in reader.stored()["checks"]] == ["Mine"]


def test_one_button_erases_everything_and_can_be_undone(reader):
    reader.take("Mine", "YN?YN?")
    before = reader.stored()
    reader.page.evaluate("localStorage.setItem('other', 'kept')")
    reader.press("Erase everything")
    assert reader.storage() == {"other": "kept"}
    reader.press("Undo")
    assert reader.stored() == before


def test_loading_an_older_save_keeps_both(reader):
    reader.take("Mine", "YYY")
    saved = reader.download("Save as JSON")
    reader.load(b"\xef\xbb\xbf" + saved)
    reader.sees("nothing to add")
    reader.page.get_by_role("button", name="Mine").click()
    reader.answer("NNN")
    reader.load(saved)
    reader.sees("Checks added from the file: 1")
    finished, older = reader.stored()["checks"]
    assert finished["id"] != older["id"]
    assert [len(check["rounds"][0]["answers"]) for check in (finished, older)] == [6, 3]


def test_a_file_that_cannot_be_loaded_changes_nothing(reader):
    reader.take("Mine", "YYYYYY")
    before, good = reader.storage(), FORMAT_1.read_bytes()
    for content, cause in [
        (good[:-40], "is damaged"),
        (b'{"format": 2}', "newer version"),
        (good.replace(b'"unsure"', b'"maybe"'), "is damaged"),
        (b" " * 5_000_001, "over 5 MB"),
        (b"null", "is damaged"),
    ]:
        reader.load(content)
        reader.sees(cause)
    assert reader.storage() == before


def test_blocked_storage_is_announced_and_the_quiz_still_works(reader):
    reader.page.add_init_script(BLOCK_STORAGE)
    reader.arrive().sees("This browser blocks local storage")
    reader.take("Mine", "YN?YN?")
    assert reader.marks() == "YN?YN?"
    with reader.page.expect_event("dialog") as warning:
        reader.page.evaluate("setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()
    assert json.loads(reader.download("Save them to a file"))["checks"][0]["name"] == "Mine"


def test_answers_wait_while_storage_is_full_and_are_written_once_there_is_room(reader):
    reader.take("Mine", "YN")
    reader.page.evaluate(FILL_STORAGE)
    reader.answer("?Y")
    reader.sees("storage is full")
    reader.page.evaluate("localStorage.removeItem('filler')")
    reader.answer("NN")
    assert reader.texts("#trouble") == []
    reader.page.reload()
    assert reader.marks() == "YN?YNN"


def test_one_damaged_check_spares_the_others(reader):
    reader.plant(FORMAT_1.read_text(encoding="utf-8").replace("2026-12-25", "Christmas"))
    reader.sees("could not be read")
    assert reader.names() == ["메일 도우미"]
    assert "Mail helper" in reader.storage()[f"{KEY}.damaged"]


def test_corrupt_storage_is_set_aside_and_can_be_saved(reader):
    damaged = '{"format": 1, "checks": [{"id": "cut'
    reader.plant(damaged)
    reader.take("Mine", "YYYYYY")
    reader.page.reload()
    reader.sees("could not be read")
    assert reader.download("Save the damaged data").decode() == damaged
    reader.press("Discard it")
    assert (list(reader.storage()), reader.marks()) == ([KEY], "YYYYYY")


def test_corrupt_storage_with_no_room_for_a_copy_is_not_overwritten(reader):
    damaged = "{" * 3_000_000
    reader.plant(damaged)
    reader.take("Mine", "YYYYYY")
    reader.sees("storage is full")
    assert reader.storage() == {KEY: damaged}
    reader.press("Discard it")
    assert reader.stored()["checks"][0]["name"] == "Mine"


def test_a_newer_releases_storage_is_left_untouched(reader):
    reader.plant('{"format": 2}')
    reader.take("Mine", "YYYYYY")
    reader.sees("stored by a newer version")
    assert reader.storage() == {KEY: '{"format": 2}'}


def test_two_tabs_keep_each_others_checks(reader, other_tab):
    other_tab.arrive()
    reader.take("First", "YYY")
    other_tab.sees("3 of 6 answered")
    other_tab.take("Second", "NN")
    reader.sees("2 of 6 answered")
    reader.answer("YYY")
    assert reader.marks() == "YYYYYY"
    assert [len(check["rounds"][0]["answers"]) for check in reader.stored()["checks"]] == [6, 2]


def test_a_tab_is_told_when_another_changes_or_erases_its_check(reader, other_tab):
    reader.take("Mine", "YY")
    other_tab.arrive().answer("N")
    reader.sees("changed in another tab")
    reader.press("Next")
    reader.answer("???")
    assert reader.marks() == "YYN???"
    other_tab.press("Erase everything")
    reader.sees("deleted in another tab")
    assert reader.storage() == {}
