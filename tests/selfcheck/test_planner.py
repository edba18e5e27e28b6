import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from playwright.sync_api import expect

from evaluations.outcomes.asking.model import Setting
from selfcheck.planner.exhibits import exhibits
from selfcheck.planner.plan import make_plan
from tests.accessibility import assert_accessible

pytestmark = pytest.mark.django_db

URL = "/selfcheck/ask/"
shares = st.floats(0, 1)


def exhibit(name, threshold=None, **setting):
    return next(found for found in exhibits(make_plan(Setting(**setting), threshold)) if found.id == name)


def test_the_page_recommends_thresholds_with_their_range_and_saving(client):
    response = client.get(URL)
    for expected in [
        "toy model",
        "no real product",
        "0.41 to 0.5 is nearly as good",
        "0.49 of 0.70 questions",
    ]:
        assert expected in response.text
    assert response.text.count("<figcaption") == response.text.count("<details") == 4
    assert not response.cookies


@pytest.mark.parametrize(
    ("query", "sentence"),
    [("irreversible=0.02", "save no questions, but aim them"), ("irreversible=1", "about as well as")],
)
def test_no_saving_is_claimed_where_there_is_none(client, query, sentence):
    assert sentence in client.get(f"{URL}?{query}").text


def test_the_address_sets_the_inputs_and_the_rest_keep_their_defaults(client):
    response = client.get(URL, {"calibration": "0.6", "threshold": "0.5", "steps": ""})
    assert response.context["plan"].setting == Setting(calibration=0.6)
    assert "<strong>94.1%</strong> succeed, with <strong>0.54</strong>" in response.text


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("steps", "0", "Steps must be a whole number from 1 to 1000."),
        ("steps", " ", "Steps must be a whole number"),
        ("ask_cost", " ", "Cost of a question must be"),
        ("steps", "2.5", "Steps must be a whole number"),
        ("steps", "9" * 5000, "Steps must be a whole number"),
        ("step_success", "92", "Per-step success must be a number from 0 to 1."),
        ("irreversible", "-0.1", "Irreversible share must be"),
        ("calibration", "nan", "Calibration must be"),
        ("ask_cost", "inf", "Cost of a question must be"),
        ("threshold", '"><img src=x>', "Threshold must be"),
    ],
    ids=lambda value: value[:20],
)
def test_a_value_out_of_range_is_refused_by_name(client, name, value, message):
    text = client.get(URL, {name: value}).text
    assert message in text
    assert "<figure" not in text
    assert "<img src=x>" not in text


def test_the_trade_off_marks_four_policies():
    markers = exhibit("trade-off", 0.3).charts[0].markers
    assert {marker.label: round(marker.x, 2) for marker in markers} == {
        "Never": 0,
        "Chosen": 0.52,
        "Best": 0.7,
        "Always": 8,
    }


def test_policies_on_one_spot_share_a_label():
    markers = exhibit("trade-off", irreversible=0.02).charts[0].markers
    assert {marker.label for marker in markers} == {"Best, Chosen, Never", "Always"}


def test_the_tables_hold_the_reference_figures():
    assert ["0.5", "99.7%", "0.77", "0.9583"] in exhibit("trade-off").rows
    assert ["1", "8.00", "7.36"] in exhibit("needless").rows
    assert ["0.4", "87.3%", "0.25"] in exhibit("decay", 0.5).rows
    assert ["5%", "0"] in [row[:2] for row in exhibit("stakes").rows]


def test_the_decay_reading_claims_a_fall_only_where_there_is_one():
    assert "from 99.7% to 85.1% and questions from 0.77 to 0.14" in exhibit("decay", 0.5).reading
    assert "hardly affects" in exhibit("decay", 1).reading


@given(st.builds(Setting, st.integers(1, 1000), shares, shares, shares, shares), st.none() | shares)
@example(Setting(1, 1, 0, 0, 0), 0)
@example(Setting(1000, 0, 1, 1, 1), 1)
def test_any_setting_draws_and_separate_thresholds_never_do_worse(setting, threshold):
    plan = make_plan(setting, threshold)
    assert plan.separate.figures.utility >= plan.best.figures.utility - 1e-9
    for found in exhibits(plan):
        assert all(len(row) == len(found.columns) for row in found.rows)
        assert not any(re.search(r"\b(nan|inf)\b", chart.html()) for chart in found.charts)


@pytest.mark.browser
def test_a_slider_updates_the_page_in_place_and_the_address_keeps_it(page, live_server):
    page.goto(f"{live_server.url}{URL}?threshold=0.5")
    page.locator("#numbers-decay summary").click()
    slider = page.get_by_role("slider", name="Calibration")
    slider.focus()
    slider.fill("0.6")
    expect(page.locator("#headline")).to_contain_text("94.1% succeed")
    expect(page.get_by_role("row", name="Chosen threshold")).to_contain_text("94.1%")
    expect(slider).to_be_focused()
    expect(page.locator("#numbers-decay table")).to_be_visible()
    expect(page.get_by_role("link", name="한국어")).to_have_attribute("href", re.compile("calibration=0.6"))
    page.reload()
    expect(slider).to_have_value("0.6")
    expect(page.locator("#headline")).to_contain_text("94.1% succeed")


@pytest.mark.browser
def test_a_typed_mistake_is_named_and_clears_when_mended(page, live_server):
    page.goto(live_server.url + URL)
    box = page.get_by_role("spinbutton", name="Steps")
    box.fill("0")
    expect(page.locator("#headline")).to_contain_text("Steps must be a whole number")
    expect(box).to_have_attribute("aria-invalid", "true")
    box.fill("20")
    expect(box).to_have_attribute("aria-invalid", "false")
    expect(page.get_by_role("slider", name="Steps")).to_have_value("20")


@pytest.mark.browser
def test_stale_figures_are_flagged_when_the_site_does_not_answer(page, live_server):
    page.goto(live_server.url + URL)
    page.context.set_offline(True)
    page.get_by_role("slider", name="Steps").fill("20")
    expect(page.get_by_text("The site did not answer")).to_be_visible()


@pytest.mark.browser
def test_the_form_works_without_javascript(new_context, live_server):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(live_server.url + URL)
    expect(page.get_by_role("slider")).to_have_count(0)
    page.get_by_role("spinbutton", name="Threshold").fill("0.3")
    page.get_by_role("button", name="Update").click()
    expect(page.locator("#headline")).to_contain_text("96.9% succeed")


@pytest.mark.browser
@pytest.mark.parametrize("query", ["threshold=0.6", "steps=0"])
def test_the_page_is_accessible(page, live_server, query):
    assert_accessible(page, f"{live_server.url}{URL}?{query}")
