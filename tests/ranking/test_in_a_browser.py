import gzip

import pytest
from playwright.sync_api import expect

from evaluations.models import Evaluation
from tests.accessibility import assert_accessible
from tests.factories import make_correction

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_the_starters_pages_are_accessible(starter, live_server, page):
    make_correction(Evaluation.objects.get(agent__slug="cline"), "record.rates", "Y")
    for url in ("/", "/agents/cline/", "/axes/record/", "/items/record.rates/", "/about/"):
        assert_accessible(page, live_server.url + url)


def test_pages_with_a_past_are_accessible_with_everything_open(eventful, live_server, page):
    for url in (
        "/?as_of=2024-01-02&w.a=2&requires=a.1",
        "/?as_of=2020-01-01",
        "/",
        eventful.fourth.get_absolute_url(),
        "/compare/?agents=ash,birch,cedar",
        "/corrections/",
        "/?page=x",
        "/nowhere/",
    ):
        page.goto(live_server.url + url)
        page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true })")
        assert_accessible(page)


def test_the_front_page_loads_under_100_kb_and_nothing_from_elsewhere(second_edition, live_server, page):
    responses, complaints = [], []
    page.on("response", lambda response: responses.append(response))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(live_server.url, wait_until="networkidle")

    assert all(response.url.startswith(live_server.url) and response.ok for response in responses)
    assert sum(len(gzip.compress(response.body())) for response in responses) < 100_000
    assert not complaints


def test_sorting_filtering_and_weighting_happen_in_place_and_live_in_the_address(three, live_server, page):
    page.goto(live_server.url)
    page.evaluate("window.sameDocument = true")
    names = page.locator(".who")

    page.locator("[id='sort-axis.b']").click()
    expect(names).to_have_text(["Birch", "Ash", "Cedar"])
    expect(page.locator("[id='sort-axis.b']")).to_be_focused()
    page.get_by_text("Filter", exact=True).click()
    page.get_by_label("Maker", exact=True).select_option("South Labs")
    expect(page.get_by_role("status")).to_have_text("Agents that match: 2 of 3")
    page.get_by_text("Weight the axes").click()
    page.get_by_role("spinbutton", name="Axis b").fill("0")
    expect(page.locator("td.overall")).to_have_text(["0.0", "50.0"])

    address = "/?maker=South+Labs&w.a=1&w.b=0&sort=axis.b"
    expect(page).to_have_url(live_server.url + address)
    expect(page.locator("#permanent-link")).to_contain_text(address + "&size=")
    assert page.get_by_role("link", name="한국어").get_attribute("href").endswith("&w.b=0&sort=axis.b")
    assert page.evaluate("window.sameDocument")

    page.go_back()
    expect(page.locator("td.overall")).to_have_text(["50.0", "25.0"])
    expect(page.locator("#weight-2")).to_have_value("1")


def test_filtering_works_without_javascript(three, live_server, new_context):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(live_server.url)
    page.get_by_text("Require items").click()
    page.get_by_label("Item b1").check()
    page.get_by_role("button", name="Apply").first.click()
    expect(page.locator(".who")).to_have_text(["Ash", "Birch"])
