"""Every name, note, link and reason of a whole site is hostile, and stays text wherever it is shown."""

import csv
import io
import json

import pytest
from bs4 import BeautifulSoup
from defusedxml import ElementTree

from evaluations.outcomes.streams.actions import record_claim
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size
from tests.grading import steps
from tests.journeys.busy_site import BusySite, client_of, content_of
from tests.journeys.routes import PRIVATE_LINKS, PUBLIC, STAFF

HOSTILE = (
    "=1+1\"'></textarea></script></title>]]><evil evil=1>{{ 7|add:7 }} %(name)s {0}"
    "\x1b[2J\x08\u202e\uffff\r\nEvil: 1 [x](javascript:evil)"
)
SCRIPT = "javascript:alert(1)"


class HostileSite(BusySite):
    def text(self):
        return f"{HOSTILE} {next(self._numbers)}"

    def link(self):
        return f"https://example.org/\"><evil>'evil=1#{next(self._numbers)}"


def check_html(text):
    page = BeautifulSoup(text, "html.parser")
    assert not page.select("evil, [evil], [href^='javascript:' i]")
    for script in page.select("script[type$=json]"):
        json.loads(script.string)


def check_xml(text):
    for element in ElementTree.fromstring(text).iter():
        assert "evil" not in [element.tag.rpartition("}")[2], *element.attrib]
        if element.get("type") == "html":
            check_html(element.text or "")


def check_csv(text):
    heading, *rows = csv.reader(io.StringIO(text, newline=""))
    assert all(len(row) == len(heading) for row in rows)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(("=", "+", "-", "@"))]


CHECKS = {"html": check_html, "xml": check_xml, "csv": check_csv, "json": json.loads}


def kinds_that_show_it(client, addresses):
    kinds = set()
    for url in addresses:
        response = client.get(url)
        text, kind = content_of(response), response.get("Content-Type", "").partition(";")[0]
        try:
            assert "evil" not in str(response.headers).lower()
            for ending, check in CHECKS.items():
                if text and kind.endswith(ending):
                    check(text)
        except Exception as error:
            error.add_note(url)
            raise
        if "=1+1" in text:
            kinds.add(kind)
    return kinds


def test_it_stays_text_in_every_public_page_and_file(db):
    site = HostileSite()
    entries = [f"/ledger/{seq}/" for seq in range(log_size())]
    addresses = [*site.addresses([*PUBLIC, *PRIVATE_LINKS]), *entries, "/ko/", "/ko/methodology/"]
    kinds = {"text/html", "text/csv", "application/json", "application/atom+xml", "image/svg+xml"}
    assert kinds_that_show_it(client_of(), addresses) >= kinds


def test_it_stays_text_at_the_desk(db):
    site = HostileSite()
    editors = site.addresses(STAFF) + site.all_addresses(each for each in STAFF if each.endswith("/change/"))
    graders = site.all_addresses(each for each in STAFF if "{seat.open}" in each)
    sheet = site.addresses(["/admin/desk/assignments/{seat.open}/sheet/?format=csv"])
    assert "text/html" in kinds_that_show_it(client_of(site.editor), editors)
    assert "text/csv" in kinds_that_show_it(client_of(site.grader), ["/admin/", *graders, *sheet])


def test_a_script_link_is_refused_in_a_check_a_ruling_and_a_claim(site):
    """Challenges, corrections, agents, sheets and Markdown have their own tests of this."""
    for link in ({"url": SCRIPT}, {"url": steps.LINK, "archived": f" {SCRIPT.upper()}"}):
        steps.save(site.seat, "a.1", steps.finished("Y", evidence=[link]))
        for page in ("", "submit/"):
            response = client_of(site.grader).get(site.seat.get_absolute_url() + page)
            check_html(response.text)
            assert "is not a link" in response.text
        with pytest.raises(Refused):
            steps.submit(site.seat)
        with pytest.raises(Refused, match="is not a link"):
            steps.make_ruling(site.disputed, "a.2", "Y", evidence=[link])
    with pytest.raises(Refused, match="is not a link"):
        record_claim(actor=OPERATOR, stream=site.stream, claim="total > 1", source=SCRIPT)
