import re

import pytest
from playwright.sync_api import expect

from ledger import keystore
from ledger.actors import OPERATOR
from ledger.continuing import continue_log
from ledger.models import Body, Entry
from ledger.provisioning import provision
from ledger.reading import log_size, public_key
from ledger.writing import Event, append
from tests.accessibility import assert_accessible
from tests.factories import make_correction, make_evaluation, make_version
from tests.ledger.helpers import grow
from tests.ledger.tampering import guards_lifted, lose_entries_from, rewind_to, run_sql

pytestmark = pytest.mark.browser


@pytest.fixture
def findings(page, live_server):
    """Opens a page of the ledger, presses Verify, and returns the names of what it found."""

    def verify(path=""):
        page.goto(f"{live_server.url}/ledger/{path}")
        page.get_by_role("button", name="Verify").click()
        found = page.locator("#verify-findings > :not([data-name=working])")
        found.first.wait_for()
        return found.evaluate_all("found => found.map(finding => finding.dataset.name)")

    return verify


def test_an_entry_verifies_whatever_its_text(page, findings):
    grow(4)
    append(OPERATOR, Event("test.noted", {"name": "색인 <b>&amp;"}, {"note": "  two\r\n\u2028\x85😀  "}))
    assert findings("4/") == ["signed", "included", "bodyMatches", "remembered"]
    expect(page.get_by_role("status")).to_contain_text(f"valid for {public_key().name}, at size 5.")
    expect(page.locator("#verify")).to_contain_text("the script and the key come from this same site")
    grow(1, seal="closed")
    assert findings("5/")[:2] == ["signed", "included"]


def test_each_later_visit_proves_growth_unasked(page, live_server, findings):
    assert findings() == ["signed", "remembered"]
    for size in (1, 2, 7, 256, 257, 700):
        old = log_size()
        grow(size - old)
        page.goto(f"{live_server.url}/ledger/{size // 2}/")
        expect(page.get_by_role("status")).to_contain_text(f"from size {old} to {size}.")
    assert findings() == ["signed", "unchanged"]


@pytest.mark.parametrize("new_size", [3, 5, 300])
def test_a_history_rewritten_and_signed_again_raises_a_lasting_alarm(page, findings, new_size):
    grow(5)
    findings()
    seen = keystore.last_signed(public_key())
    rewind_to(2)
    grow(new_size - 2)

    assert findings() == ["rewritten", "signed"]
    assert findings("1/")[0] == "rewritten"
    expect(page.get_by_role("status")).to_contain_text("Alarm: the log’s history has been rewritten.")
    with page.expect_download() as download:
        page.get_by_text("Download the remembered checkpoint").click()
    assert download.value.path().read_bytes() == seen

    page.get_by_role("button", name="Forget it").click()
    expect(page.get_by_role("status")).to_contain_text("now remembers")


@pytest.mark.parametrize(("kept", "finding"), [(5, "breakKept"), (3, "breakLost")])
def test_a_break_is_reported_and_never_as_growth(page, findings, kept, finding):
    grow(5)
    findings()
    lose_entries_from(kept)
    for reason in ("The disk failed.", "It failed again."):
        continue_log(actor=OPERATOR, reason=reason)
        grow(3)
    assert findings() == [finding, "signed"]
    expect(page.get_by_role("status")).to_contain_text(f"Entry {kept} continues it under a new key")


def test_a_new_key_that_no_entry_declares_raises_an_alarm(findings):
    grow(1)
    findings()
    rewind_to(0)
    with guards_lifted():
        run_sql("DELETE FROM ledger_logkey")
    provision()
    assert findings() == ["keyChanged", "signed"]


def test_an_altered_leaf_or_body_raises_an_alarm(findings):
    grow(3)
    leaf, body = bytes(Entry.objects.get(seq=0).leaf), bytes(Body.objects.get(entry=1).content)
    with guards_lifted():
        run_sql("UPDATE ledger_entry SET leaf = %s WHERE seq = 0", leaf.replace(b'"n":0', b'"n":9'))
        run_sql("UPDATE ledger_body SET content = %s WHERE entry_id = 1", body.replace(b"note 1", b"note 9"))
    assert findings("0/") == ["notIncluded", "signed"]
    assert findings("1/") == ["bodyDiffers", "signed", "included"]


@pytest.mark.parametrize(
    ("path", "answer", "finding"),
    [
        ("checkpoint", lambda real: {"body": real.replace(b"\n6\n", b"\n7\n")}, "badSignature"),
        ("tile/", lambda real: {"body": real[::-1]}, "badTiles"),
        ("tile/", lambda real: {"status": 503}, "unavailable"),
    ],
)
def test_a_faulty_answer_from_the_site_is_never_a_pass(page, findings, path, answer, finding):
    grow(3)
    findings()
    grow(3)
    page.route(re.compile(f"/log/{path}"), lambda route: route.fulfill(**answer(route.fetch().body())))
    assert findings()[0] == finding


def test_with_storage_off_it_verifies_and_says_that_it_cannot_remember(page, findings):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})")
    assert findings() == ["notRemembered", "signed"]


def test_the_pages_are_accessible_even_in_alarm(page, findings):
    correction = make_correction(make_evaluation("Ada", "YYNN", make_version()), "a.1", "N")
    findings(f"{correction.entry_id}/")
    assert_accessible(page)
    continue_log(actor=OPERATOR, reason="The disk failed.")
    assert findings()[0] == "breakKept"
    assert_accessible(page)


def test_on_a_phone_an_alarm_is_in_the_first_screen_and_silences_the_self_audit(page, live_server, findings):
    page.set_viewport_size({"width": 360, "height": 640})
    grow(30)
    findings()
    expect(page.locator("#verify-alarm")).to_be_hidden()
    rewind_to(2)
    grow(30)

    page.goto(f"{live_server.url}/ledger/")
    expect(page.get_by_text("history has been rewritten").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#self-audit")).to_be_hidden()


def test_verify_gives_up_on_a_reply_that_never_comes_and_can_be_pressed_again(page, findings):
    page.add_init_script(
        "const timeout = AbortSignal.timeout; AbortSignal.timeout = ms => timeout.call(AbortSignal, ms / 10)"
    )
    page.route("**/log/key", lambda _route: None, times=1)
    assert findings() == ["unavailable"]

    page.evaluate("AbortSignal.timeout = () => new AbortController().signal")
    page.get_by_role("button", name="Verify").click()
    expect(page.get_by_role("status")).to_contain_text("The signature is valid")
