from urllib.parse import quote

import pytest

from ledger.actors import OPERATOR
from ledger.reading import log_size
from methodology.actions import draft_version, publish_version
from methodology.profile import describe_index
from methodology.specs import ProfileSpec, VersionSpec
from tests.factories import day, make_correction, make_evaluation
from tests.ranking.stories import rename, withdraw

HOSTILE = "\"'></script></title><evil evil=1>{{ 7|add:7 }} &amp; %(name)s"
LINK = "https://example.org/\"><evil>'evil=1#<evil>"


@pytest.fixture
def hostile_index(db):
    def filled(names):
        return dict.fromkeys(names.split(), HOSTILE)

    describe_index(
        actor=OPERATOR, spec=ProfileSpec(**filled("name introduction coverage about data_licence"))
    )
    item = {"id": "a.1", **filled("title yes_when not_enough not_applicable_when notes")}
    axes = [
        {"id": "a", **filled("title question"), "items": [item]},
        {"id": "b", "title": f"b{HOSTILE}", "items": [{"id": "b.1", "title": "Other"}]},
    ]
    draft = draft_version(actor=OPERATOR, spec=VersionSpec.checked({"version": "1", "axes": axes}))
    version = publish_version(actor=OPERATOR, version=draft)
    subject = filled("product_version front_end sources provenance")
    for slug in "xyz":
        agent = {"slug": slug, "name": slug + HOSTILE, "url": LINK, **filled("maker category summary")}
        evaluation = make_evaluation(slug, "YN", version, agent=agent, **subject)
    make_correction(
        evaluation, "a.1", "N", day(2), HOSTILE, note=HOSTILE, evidence=[{"url": LINK, "archived": LINK}]
    )
    withdraw(make_evaluation("z", "YY", version, day(3), agent=agent), reason=HOSTILE)
    rename(evaluation.agent, f"new{HOSTILE}")


def test_what_people_typed_stays_text_on_every_page(hostile_index, read):
    typed = quote(HOSTILE)
    for url, status in {
        "/": 200,
        f"/?q={typed}&maker={typed}&requires=a.1&{typed}={typed}": 200,
        f"/?size={log_size() - 12}": 200,
        "/agents/x/": 200,
        "/agents/z/": 200,
        "/axes/a/": 200,
        "/items/a.1/": 200,
        "/compare/?agents=x,z": 200,
        "/compare/": 200,
        "/corrections/": 200,
        "/about/": 200,
        f"/?w.{typed}={typed}&sort={typed}": 400,
        f"/compare/?agents={typed}": 400,
    }.items():
        page = read(url, status=status)
        assert not page.select("evil, [evil]"), url
        assert page.title.string.endswith(HOSTILE), url
        assert "<evil evil=1>{{ 7|add:7 }}" in page.says(), url


def test_a_name_reaches_link_previews_and_citations_unchanged(hostile_index, read):
    page = read("/agents/x/")
    assert page.select_one("[property='og:title']")["content"] == page.title.string
    assert page.title.string.startswith(f"x{HOSTILE} · ")
    assert page.says(".citation").startswith(f"“x{HOSTILE}”, {HOSTILE},")
