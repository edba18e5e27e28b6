import pytest
from django.core.signals import request_started
from playwright.sync_api import expect

from ledger.actors import OPERATOR
from methodology.actions import publish_translation
from methodology.specs import TranslationSpec
from tests.accessibility import assert_accessible
from tests.factories import make_evaluation
from tests.selfcheck.quiz import ITEMS, publish_quiz

pytestmark = [pytest.mark.browser, pytest.mark.one_database]


@pytest.fixture
def served_paths():
    """What reaches the server. Playwright does not report the browser's own requests, such as a favicon's."""
    paths = []

    def note(environ, **_):
        paths.append(environ["PATH_INFO"])

    request_started.connect(note)
    yield paths
    request_started.disconnect(note)


def test_a_whole_quiz_makes_no_request_once_the_page_has_loaded(new_reader, page, starter, served_paths):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.on("websocket", lambda socket: requests.append(socket.url))
    reader = new_reader(page).arrive()
    assert reader.url in requests
    assert "/selfcheck/" in served_paths
    requests.clear()
    served_paths.clear()

    reader.start("Mail helper")
    for number, label in enumerate(["Yes", "No", "Not sure"] * 4, start=1):
        reader.sees(f"Question {number} of 12")
        page.get_by_role("radio", name=label, exact=True).click()
    reader.sees("Yes to 4 of 12")
    link = reader.share()
    saved = reader.download("Save as JSON")
    page.emulate_media(media="print")
    page.emulate_media(media="screen")
    reader.press("Erase everything")
    reader.load(saved)
    reader.sees("Checks added from the file: 1")
    page.evaluate("link => { location.href = link }", link)
    reader.sees("This result came in a link")
    page.wait_for_timeout(500)

    assert requests == []
    assert served_paths == []
    assert page.context.cookies() == []


def test_the_result_is_self_reported_and_not_sure_is_never_yes(reader, version):
    for name, marks in [("Able", "YYYYYY"), ("Baker", "NNNNYY"), ("Charlie", "NNNNNY")]:
        make_evaluation(name, marks, version)
    reader.arrive().take("Mine", "Y??YNN")
    reader.sees("Self-reported, not an index score")
    reader.sees("Yes to 2 of 6")
    assert reader.texts("#profile .number") == ["1 of 2", "1 of 2", "0 of 2"]
    assert reader.texts("#mend li") == ["Item c2 Mend c.2.", "Item c1 Mend c.1."]
    assert reader.texts("#find-out li") == ["Item a2 Does it do a.2?", "Item b1 Does it do b.1?"]
    reader.sees("these items: 1. With as many: 1. With fewer: 1.")


def test_three_things_to_mend_come_from_the_weakest_axes(reader):
    reader.take("Mine", "YNNYNN")
    assert reader.texts("#mend strong") == ["Item c1", "Item c2", "Item a2"]


def test_going_back_shows_the_answer_and_lets_it_change(reader):
    reader.take("Mine", "YN")
    reader.page.keyboard.press("Backspace")
    expect(reader.page.get_by_role("radio", name="No", exact=True)).to_be_checked()
    reader.press("Back")
    reader.answer("?")
    reader.is_asked("b.1")
    reader.answer("YYYY")
    reader.page.get_by_role("button", name="Change").nth(3).click()
    reader.answer("N")
    assert reader.marks() == "?NYNYY"


def test_arrow_keys_choose_without_moving_on_and_enter_needs_an_answer(reader):
    reader.start()
    reader.page.keyboard.press("Enter")
    reader.sees("Choose an answer first")
    for key in ["Tab", "ArrowDown", "ArrowDown"]:
        reader.page.keyboard.press(key)
    reader.page.wait_for_timeout(400)
    reader.is_asked("a.1")
    reader.page.keyboard.press("Enter")
    reader.answer("YYYYY")
    assert reader.marks() == "?YYYYY"
    reader.sees("My agent")


def test_a_double_tap_answers_one_question(new_reader, new_context, version):
    phone = new_context(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 640})
    reader = new_reader(phone.new_page()).arrive()
    reader.start()
    expect(reader.page.get_by_role("button", name="Next")).to_be_in_viewport()
    reader.page.locator("fieldset:visible label").first.dblclick()
    reader.is_asked("a.2")
    reader.page.locator("fieldset:visible label").last.tap()
    reader.is_asked("b.1")
    reader.sees("2 of 6 answered")


def test_a_second_tap_does_not_answer_a_question_unseen(reader):
    # Timed in the page, where a busy machine cannot stretch the gap.
    tap_twice = """async ([first, second]) => {
        const tap = (target) => target.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
        tap(document.querySelector(first));
        await new Promise((resolve) => setTimeout(resolve, 250));
        const {x, y} = document.querySelector(second).getBoundingClientRect();
        tap(document.elementFromPoint(x + 9, y + 9));
    }"""
    answer = "fieldset.current label"
    reader.page.evaluate(tap_twice, ["#start button", answer])
    reader.page.locator(answer).first.hover()
    reader.sees("0 of 6 answered")
    reader.page.evaluate(tap_twice, [answer, answer])
    reader.page.locator(answer).first.hover()
    reader.is_asked("a.2")
    reader.sees("1 of 6 answered")


def test_taking_it_again_can_be_cancelled(reader):
    reader.take("Mine", "YN?YYN")
    before = reader.stored()
    reader.press("Take it again")
    reader.answer("NN")
    reader.press("Cancel, and keep my last result")
    assert (reader.marks(), reader.stored()) == ("YN?YYN", before)
    reader.press("Undo")
    reader.sees("Question 3 of 6")


def test_a_reload_resumes_at_the_same_question(reader):
    reader.take("Mine", "YN?")
    reader.page.reload()
    reader.sees("Question 4 of 6")
    reader.press("Back")
    reader.page.reload()
    expect(reader.page.get_by_role("radio", name="Not sure")).to_be_checked()
    reader.answer("?YYN")
    reader.page.reload()
    assert reader.marks() == "YN?YYN"


def test_a_later_visit_resumes_the_check_last_worked_on(reader, new_reader):
    reader.take("First", "YN")
    reader.press("New check")
    reader.take("Second", "Y")
    reader.press("First 2 of 6 answered")
    reader.answer("Y")
    new_reader(reader.page.context.new_page()).arrive().sees("Question 4 of 6")


def test_a_new_methodology_asks_only_what_changed(reader):
    reader.take("Mine", "YNYNYN")
    publish_quiz("2.0", items=[*ITEMS[1:], "d.1"], reworded=["b.2"], axes=4)
    reader.page.reload()
    reader.is_asked("really do b.2")
    reader.sees("This question has changed")
    reader.answer("Y")
    reader.is_asked("d.1")
    reader.answer("?")
    assert reader.marks() == "NYYYN?"
    assert reader.texts("#changed-list th") == ["Item b2", "Item d1"]


def test_another_language_asks_nothing_again(reader, version):
    wording = {item: {"question": f"{item} 합니까?"} for item in ITEMS}
    spec = TranslationSpec.checked({"language": "ko", "selfcheck": wording})
    publish_translation(actor=OPERATOR, version=version, spec=spec)
    reader.take("Mine", "YNY")
    reader.page.get_by_role("link", name="한국어").click()
    reader.is_asked("b.2 합니까?")


def test_taking_it_again_shows_what_changed(reader):
    reader.take("Mine", "NNYYY?")
    assert reader.texts("#changes") == []
    reader.press("Take it again")
    reader.sees("Your answer last time: No")
    reader.answer("YN?")
    reader.press("The rest is as last time")
    assert reader.marks() == "YN?YY?"
    assert reader.texts("#changed-list tr") == ["Item a1 No Yes", "Item b1 Yes Not sure"]


def test_a_change_on_a_later_day_keeps_the_earlier_result(reader):
    reader.page.clock.set_fixed_time("2030-03-01T12:00:00")
    reader.take("Mine", "NNNNNN")
    reader.page.clock.set_fixed_time("2030-04-01T12:00:00")
    for row in (0, 1):
        reader.page.get_by_role("button", name="Change").nth(row).click()
        reader.answer("Y")
    reader.sees("differ from those of March 1, 2030")
    assert reader.texts("#changed-list th") == ["Item a1", "Item a2"]


def test_without_javascript_it_is_a_worksheet(new_reader, new_context, version):
    reader = new_reader(new_context(java_script_enabled=False).new_page()).arrive()
    for media in ("screen", "print"):
        reader.page.emulate_media(media=media)
        expect(reader.page.locator("fieldset:visible")).to_have_count(6)
        expect(reader.page.locator("main button:visible")).to_have_count(0)
        reader.sees("Mend c.2.")


def test_printing_a_result_leaves_out_the_questions_and_buttons(reader):
    reader.take("Mine", "YN?YN?")
    with reader.page.expect_console_message(lambda message: message.text == "printing"):
        reader.page.evaluate("addEventListener('beforeprint', () => console.log('printing'))")
        reader.press("Print")
    reader.page.emulate_media(media="print")
    reader.sees("Self-reported, not an index score")
    assert reader.texts("fieldset") == reader.texts("button") == []


def test_every_view_is_accessible(reader, version):
    make_evaluation("Able", "YN-YNY", version, provenance="model-labelled")
    assert_accessible(reader.page, reader.url)
    reader.take("W" * 80, "YN?YN?")
    reader.press("Take it again")
    reader.answer("N")
    assert_accessible(reader.page)
    reader.press("The rest is as last time")
    reader.share()
    reader.press("Rename")
    assert_accessible(reader.page)
