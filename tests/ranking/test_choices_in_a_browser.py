"""A reader's choices in Chromium, with replies that are slow or fail."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.factories import make_evaluation

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

FILTERED = re.compile(r"/\?.*requires=")


def require(page, title):
    page.get_by_text("Require items").click()
    page.get_by_label(title).check()


def test_ticks_weights_and_must_haves_follow_the_reader_on_a_phone(three, live_server, page):
    for name in ("Damson", "Elm"):
        make_evaluation(name, "NNNN", three.version)
    page.set_viewport_size({"width": 360, "height": 400})
    page.goto(f"{live_server.url}/?as_of=2024-01-02")
    for name in ("Ash", "Birch", "Cedar", "Damson"):
        page.get_by_label(f"Compare {name}").check()
    expect(page.get_by_label("Compare Elm")).to_be_disabled()
    page.get_by_label("Compare Damson").uncheck()

    page.get_by_text("Weight the axes").click()
    page.get_by_role("spinbutton", name="Axis b").fill("3")
    require(page, "Item b1")
    expect(page.locator(".who")).to_have_text(["Birch", "Ash"])
    expect(page.locator("#ticked")).to_have_text("Ash, Birch, Cedar")
    query = "?as_of=2024-01-02&requires=b.1&w.a=1&w.b=3"
    for link in page.get_by_role("link", name="Scores as CSV").all():
        expect(link).to_have_attribute("href", f"/scores.csv{query}")
    expect(page.get_by_role("link", name="Corrections", exact=True)).to_have_attribute(
        "href", f"/corrections/{query}"
    )

    page.get_by_role("button", name="Compare ticked agents").click()
    expect(page.locator("#your-score td")).to_have_text(["75.0", "62.5", "12.5"])
    page.locator("#item-b\\.2").evaluate("row => row.scrollIntoView({block: 'end'})")
    expect(page.locator("#items").get_by_role("columnheader", name="Cedar")).to_be_in_viewport()
    assert_accessible(page)

    page.get_by_role("link", name="Cedar", exact=True).click()
    expect(page.locator("#choices")).to_contain_text("Lacks: Item b1")
    page.get_by_role("link", name="Ranking", exact=True).click()
    expect(page).to_have_url(f"{live_server.url}/{query}")


@pytest.mark.parametrize("fail", [lambda route: route.abort(), lambda route: route.fulfill(status=503)])
def test_a_failed_filter_says_so_and_shows_no_unfiltered_table(three, live_server, page, fail):
    page.goto(live_server.url)
    page.route(FILTERED, fail, times=1)
    require(page, "Item b1")

    expect(page.get_by_role("alert")).to_contain_text("could not be updated")
    expect(page.locator(".heat-map")).to_be_hidden()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".who:visible")).to_have_text(["Ash", "Birch"])
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_sort_that_overtakes_a_slow_filter_keeps_it(three, live_server, page):
    page.goto(live_server.url)
    page.route(FILTERED, lambda _route: None, times=1)
    with page.expect_request(FILTERED):
        require(page, "Item b1")
    page.locator("[id='sort-axis.b']").click()

    expect(page.locator(".who")).to_have_text(["Birch", "Ash"])
    expect(page).to_have_url(f"{live_server.url}/?requires=b.1&sort=axis.b")
