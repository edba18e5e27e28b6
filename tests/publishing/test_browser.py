import pytest
from django.urls import reverse
from playwright.sync_api import expect

from evaluations.standings import ranking
from ledger.actors import OPERATOR
from methodology.drafting import copy_version
from tests.accessibility import assert_accessible

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def signed_in(page, live_server, desk):
    page.context.add_cookies(
        [{"name": "sessionid", "value": desk.session.session_key, "url": live_server.url}]
    )
    return page


def test_a_challenge_goes_from_the_reader_to_its_correction(signed_in, live_server, evaluation):
    page = signed_in
    assert_accessible(page, live_server.url + reverse("challenge", args=[evaluation.pk, "a.2"]))
    page.get_by_label("Yes", exact=True).check()
    page.get_by_label("Why?").fill("The manual says so.")
    page.get_by_label("Links to evidence").fill("https://example.org/manual")
    page.get_by_role("button", name="Send the challenge").dblclick()
    page.wait_for_url("**/challenges/*/")
    private_link = page.url

    page.goto(f"{live_server.url}/admin/")
    page.get_by_role("link", name="Alpha · Item a2").click()
    page.get_by_role("link", name="Accept and draft the correction").click()
    page.get_by_label("Reason").fill("We missed the manual.")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("row", name="Overall")).to_contain_text("50.075.0")
    assert_accessible(page)
    page.get_by_role("button", name="Publish the correction").dblclick()
    page.wait_for_url("**/admin/")

    assert_accessible(page, private_link)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your challenge was upheld")
    assert (ranking().ranked[0].overall, evaluation.corrections.count()) == (75, 1)


def test_markdown_is_previewed_as_it_is_typed_and_readers_get_the_diff(signed_in, live_server, version):
    page, draft = signed_in, copy_version(actor=OPERATOR, source=version, label="2.0")
    page.goto(live_server.url + reverse("desk_version_text", args=[draft.pk]))
    page.get_by_label("Text", exact=True).fill("## Scope\n\n<script>alert(1)</script>")
    preview = page.get_by_role("group", name="Preview")
    expect(preview.get_by_role("heading")).to_have_text("Scope")
    expect(preview).to_contain_text("<script>")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Review and publish").click()
    page.get_by_label("Change note").fill("Says what is in scope.")
    page.get_by_role("button", name="Publish this version").click()
    page.get_by_role("link", name="Read it on the site").click()
    page.wait_for_url("**/methodology/2.0/")
    assert_accessible(page)
    assert_accessible(page, f"{page.url}changes/")
    expect(page.locator("dd ins")).to_contain_text("## Scope")
