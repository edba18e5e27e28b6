import pytest
from django.urls import reverse
from playwright.sync_api import expect

from evaluations.grading.replies import invite_maker, replies_to
from ledger.actors import OPERATOR
from tests.accessibility import assert_accessible
from tests.desk.test_busy import lock_held, shorten_waits
from tests.factories import make_evaluation
from tests.grading.steps import (
    LINK,
    finished,
    make_ruling,
    overview_url,
    publish,
    row_of,
    save,
    seat_of,
    settled_marks,
    start,
)

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def sign_in(page, url, user):
    page.goto(url)
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill("correct horse")
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.wait_for_load_state()


def expect_saved(page):
    expect(page.locator("#save-status")).to_have_text("All saved", timeout=20_000)


def first_note(page):
    return page.get_by_label("Note").first


@pytest.fixture
def grading(page, live_server, seat, grader):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    sign_in(page, live_server.url + seat.get_absolute_url(), grader)
    yield page
    assert not errors


def test_a_whole_evaluation_is_graded_from_the_keyboard(grading, seat):
    keys = grading.keyboard
    keys.type(f"y{LINK}")
    keys.press("Tab")
    keys.type(f"https://archive.example/1\n{LINK}/2")
    expect(grading.get_by_role("link", name="Open").first).to_have_attribute("href", LINK)
    keys.press("Control+Enter")
    keys.type("jnNot in any manual.")
    keys.press("Escape")
    keys.type("cjakkwany")
    keys.press("Escape")
    keys.type("n")
    expect_saved(grading)
    expect(grading.locator("#done-count")).to_have_text("4")
    keys.type("u\n")
    expect(grading.get_by_role("button", name="Submit my answers")).to_be_focused()
    keys.press("Enter")
    expect(grading.get_by_text("Your answers are submitted")).to_be_visible()
    answers = {answer.item.key: answer for answer in seat.evaluation.answers.all()}
    assert settled_marks(seat.evaluation) == "YNN-"
    assert answers["a.1"].evidence == [
        {"url": LINK, "archived": "https://archive.example/1"},
        {"url": f"{LINK}/2", "archived": ""},
    ]
    assert (answers["b.1"].note, answers["b.1"].close_call) == ("Not in any manual.", True)


def test_enter_confirms_an_inherited_answer_and_a_paste_adds_evidence(page, live_server, settled, grader):
    seat = seat_of(start(publish(settled).version, grader, from_last=True), grader)
    page.context.grant_permissions(["clipboard-write"])
    sign_in(page, live_server.url + seat.get_absolute_url(), grader)
    page.evaluate("navigator.clipboard.writeText('https://example.org/new')")
    page.keyboard.press("Control+v")
    page.keyboard.type("\n\n")
    expect(page.locator("#done-count")).to_have_text("2")
    assert [link.url for link in row_of(seat, "a.1").draft.evidence] == [LINK, "https://example.org/new"]
    page.reload()
    expect(page.get_by_role("group", name="Item b1", exact=True)).to_be_focused()


def test_a_failed_save_is_visible_and_outlives_a_reload(grading, seat):
    grading.route("**/save/", lambda route: route.abort())
    grading.on("dialog", lambda dialog: dialog.accept())
    grading.keyboard.type("nTyped offline.")
    expect(grading.get_by_text("could not be saved")).to_be_visible()
    grading.reload()
    expect(first_note(grading)).to_have_value("Typed offline.")
    expect(grading.get_by_text("could not be saved")).to_be_visible()
    grading.unroute("**/save/")
    expect_saved(grading)
    assert row_of(seat, "a.1").draft.note == "Typed offline."
    assert grading.evaluate("localStorage.length") == 0


def test_a_busy_site_says_so_and_saves_later(grading, seat, monkeypatch):
    shorten_waits(monkeypatch)
    notice = grading.get_by_text("The site is busy")
    with lock_held():
        grading.keyboard.type("nTyped meanwhile.")
        expect(notice).to_be_visible()
    expect_saved(grading)
    expect(notice).to_be_hidden()
    assert row_of(seat, "a.1").draft.note == "Typed meanwhile."


def test_typing_after_the_sign_in_expired_is_saved_once_the_grader_is_back(
    grading, live_server, seat, grader
):
    grading.context.clear_cookies(name="sessionid")
    grading.keyboard.type("nTyped late.")
    expect(grading.get_by_text("Your sign-in has expired")).to_be_visible()
    sign_in(grading.context.new_page(), f"{live_server.url}/admin/", grader)
    expect_saved(grading)
    assert row_of(seat, "a.1").draft.note == "Typed late."


@pytest.mark.parametrize(
    ("choice", "kept"), [("Keep that answer", "Newer."), ("Replace it with mine", "Stale.")]
)
def test_a_stale_tab_must_choose_before_anything_is_overwritten(grading, seat, choice, kept):
    save(seat, "a.1", finished("Y", note="Newer."))
    grading.keyboard.type("nStale.")
    expect(grading.locator(".conflict").first).to_contain_text("Newer.")
    assert row_of(seat, "a.1").draft.note == "Newer."
    grading.get_by_role("button", name=choice).click()
    expect_saved(grading)
    expect(first_note(grading)).to_have_value(kept)
    assert row_of(seat, "a.1").draft.note == kept


def test_grading_works_without_javascript(new_context, live_server, seat, grader):
    page = new_context(java_script_enabled=False).new_page()
    sign_in(page, live_server.url + seat.get_absolute_url(), grader)
    for item in page.locator(".check").all():
        item.get_by_label("Yes").check()
        item.get_by_label("Evidence link").first.fill(LINK)
    page.get_by_role("button", name="Review and submit").first.click()
    page.get_by_role("button", name="Submit my answers").click()
    expect(page.get_by_text("Your answers are submitted")).to_be_visible()
    assert settled_marks(seat.evaluation) == "YYYY"


def test_the_maker_replies_and_no_request_carries_the_link_as_its_referer(page, live_server, settled):
    key = invite_maker(actor=OPERATOR, evaluation=settled, days=1)
    requests = []
    page.on("request", lambda request: requests.append(request))
    assert_accessible(page, live_server.url + reverse("maker_reply", query={"key": key}))
    page.get_by_label("Your reply on “Item b1”").fill("It is in the manual.")
    page.get_by_role("button", name="Send the reply").click()
    expect(page.get_by_text("The editors have your reply")).to_be_visible()
    assert replies_to(settled)["b.1"].text == "It is in the manual."
    assert not [request.url for request in requests if key in request.headers.get("referer", "")]


@pytest.mark.slow
def test_the_desk_is_accessible(page, live_server, disputed, version, editor):
    make_evaluation("Beta", "YN-Y", version)
    seat = seat_of(start(version, editor, name="Beta", from_last=True), editor)
    sign_in(page, f"{live_server.url}/admin/", editor)
    for url in (
        "/admin/",
        seat.get_absolute_url(),
        reverse("desk_submit", args=[seat.pk]),
        reverse("desk_start"),
        reverse("admin:evaluations_evaluation_changelist"),
        overview_url(disputed),
        reverse("desk_disagreements", args=[disputed.pk]),
        reverse("desk_ruling", args=[disputed.pk, "a.2"]),
        reverse("desk_answers", args=[disputed.pk]),
    ):
        assert_accessible(page, live_server.url + url)
    make_ruling(disputed, "a.2", "Y")
    publish(disputed)
    assert_accessible(page, live_server.url + reverse("desk_agreement"))


def test_a_save_whose_reply_is_lost_is_not_taken_for_another_tabs(grading, seat):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    grading.route("**/save/", lose_the_reply, times=1)
    first_note(grading).fill("Stored")
    expect(grading.get_by_text("could not be saved")).to_be_visible(timeout=20_000)
    first_note(grading).fill("Stored, and more")
    expect_saved(grading)
    assert row_of(seat, "a.1").draft.note == "Stored, and more"


def test_a_held_enter_confirms_one_answer_and_submits_nothing(grading, seat):
    def hold_enter():
        for _repeat in range(8):
            grading.keyboard.down("Enter")

    for key in ("a.1", "a.2", "b.1", "b.2"):
        save(seat, key, finished("Y", confirmed=False))
    grading.reload()
    hold_enter()
    expect(grading.locator("#done-count")).to_have_text("1")
    expect_saved(grading)
    assert seat.checks.filter(confirmed=True).count() == 1

    for key in ("a.2", "b.1", "b.2"):
        save(seat, key, finished("Y"))
    grading.get_by_role("button", name="Review and submit").first.click()
    expect(grading.get_by_role("button", name="Submit my answers")).to_be_focused()
    hold_enter()
    grading.get_by_role("link", name="Go on grading").click()
    seat.refresh_from_db()
    assert not seat.submitted
