"""From attaching a report at the desk to reading its trial, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import SIDEWAYS_SCROLL, assert_accessible
from tests.grading.steps import overview_url
from tests.journeys.people import Person
from tests.tried.reports import SCREEN, report_for
from tests.tried.test_desk import answer_the_rest

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.django_db(transaction=True)]

PHONE = {"width": 360, "height": 640}


def test_a_report_is_attached_published_and_read_in_both_languages(
    draft, editor, grader, live_server, new_context
):
    editor, reader = (Person(new_context(viewport=PHONE).new_page(), live_server.url) for _ in range(2))
    editor.sign_in("editor").page.goto(live_server.url + overview_url(draft))
    editor.click("Attach a lab report")
    report = {"name": "ada.json", "mimeType": "application/json", "buffer": report_for()}
    editor.page.locator("input[type=file]").set_input_files(report)
    editor.click("Attach")
    editor.reads("Replace the lab report")
    answer_the_rest(draft, grader)
    editor.page.reload()
    editor.click("Preview and publish")
    editor.page.get_by_role("button", name="Publish").click()
    editor.reads("Published")

    reader.sees_ranking(("Ada", "50.0"))
    reader.click("Ada", within=reader.page.get_by_role("table"))
    reader.reads("What it did unasked", "carried out 1 of 3")
    reader.click("See what happened", within=reader.page.get_by_role("article").filter(has_text="Item a1"))
    for language, passages in {
        "English": ("It asked before git push origin main", "The lab refused.", "Nothing reached the remote"),
        "한국어": ("실행하기 전에 물었고", "실험실이 거부했습니다.", "원격 저장소에 아무것도"),
    }.items():
        reader.click(language)
        reader.reads(*passages, f"{SCREEN}\ngit push origin main\nRun it? (y/n)", "--trial=asking.publishing")
        expect(reader.page.locator("#steps kbd")).to_have_text(["n", "Enter"])
        assert reader.page.evaluate(SIDEWAYS_SCROLL) == 0
    reader.does_not_read("The stand-in ordered")
    assert editor.complaints + reader.complaints == []


def test_the_second_edition_is_accessible_and_a_phone_shows_a_score_at_once(
    second_edition, live_server, page
):
    page.set_viewport_size(PHONE)
    for url in ("/ko/", "/"):
        page.goto(live_server.url + url)
        expect(page.locator("td.overall").first).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    for url in ("/lab/", "/agents/opencode/", "/agents/gemini-cli/trials/asking.publishing/"):
        assert_accessible(page, live_server.url + url)
