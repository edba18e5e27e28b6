"""The self-check and the Verify button, on a plain file server."""

import pytest
from playwright.sync_api import expect

from tests.ledger.helpers import grow
from tests.selfcheck.quiz import Reader, publish_quiz
from trustindex.file_host.exporting import export_site

pytestmark = pytest.mark.browser


def findings(page, url):
    page.goto(url)
    page.get_by_role("button", name="Verify").click()
    found = page.locator("#verify-findings > :not([data-name=working])")
    found.first.wait_for()
    return found.evaluate_all("found => found.map(finding => finding.dataset.name)")


def test_the_self_check_keeps_its_answers_and_cannot_send_them(db, host, page):
    publish_quiz()
    host.export()
    reader = Reader(page, f"{host.url}selfcheck/").arrive()
    reader.take("Mail helper", "YYN?YN")
    reader.sees("Yes to 3 of 6")
    assert reader.share().startswith(f"{host.url}selfcheck/#")
    page.reload()
    assert (reader.marks(), reader.stored()["checks"][0]["name"]) == ("YYN?YN", "Mail helper")
    assert reader.errors == []

    assert page.evaluate("fetch(location.href).then(() => 'sent', () => 'refused')") == "refused"


def test_the_verify_button_proves_entries_and_growth_from_tiles(db, host, page):
    grow(3)
    host.export()
    assert findings(page, f"{host.url}ledger/2/") == ["signed", "included", "bodyMatches", "remembered"]
    grow(4)
    host.export()
    page.goto(f"{host.url}ledger/")
    expect(page.get_by_role("status")).to_contain_text("from size 3 to 7.")
    for seq in (0, 3, 6):
        assert findings(page, f"{host.url}ledger/{seq}/")[1:] == ["included", "bodyMatches", "unchanged"]

    entry = host.folder / "ledger/3/index.html"
    entry.write_text(entry.read_text().replace("&quot;seq&quot;:3", "&quot;seq&quot;:4"))
    assert findings(page, f"{host.url}ledger/3/?again")[0] == "notIncluded"

    # Another index on the same host is held to a checkpoint of its own.
    export_site(host.folder.parent / "other", host.url.replace("index/", "other/"))
    assert findings(page, host.url.replace("index/", "other/ledger/")) == ["signed", "remembered"]
