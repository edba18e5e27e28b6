"""What a reader finds on an exported site."""

import unicodedata

import pytest

from evaluations import parameters
from ledger.actors import OPERATOR
from ledger.reading import log_size
from methodology.profile import describe_index
from methodology.specs import ProfileSpec
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.file_host.hosting import crawl
from tests.journeys.busy_site import BLIND, PRIVATE, BusySite
from tests.ledger.helpers import grow
from tests.ranking.pages import read
from tests.ranking.stories import withdraw
from trustindex.cli import main
from trustindex.file_host.exporting import export_site
from trustindex.file_host.file_names import FileNames

NUMBERS = ".heat, td.overall, td.rank, .firmness, .stats dd, .scored, .answer, .headlines strong"


# On PostgreSQL, the busy site's crawl covers the export in a tenth of the time.
@pytest.mark.one_database
@pytest.mark.slow
def test_the_starter_site_has_no_dead_link_and_the_live_sites_numbers(second_edition, host, client):
    assert host.export().broken_links == {}

    crawled = crawl(host)
    assert crawled.faults == []
    for language in ("", "ko/"):
        assert all(f"{host.url}{language}ledger/{seq}/" in crawled.ids for seq in range(log_size()))
    pages = {path: f"/{path}" for path in ("", "ko/", "lab/", "axes/record/", "items/data.secrets/")}
    pages |= {f"agents/{agent['slug']}/": None for agent in client.get("/api/v1/scores").json()["agents"]}
    pages["methodology-1.0/"] = "/?methodology=1.0"
    for path, live in pages.items():
        assert host.read(path).words(NUMBERS) == read(client, live or f"/{path}").words(NUMBERS) != [], path
    for path in ("scores.csv", "answers.csv", "log/scores.json", "ko/agents/aider/badge.svg"):
        assert host.get(path) == client.get(f"/{path}").content
    assert main(["verify", host.url]) == 0


@pytest.mark.slow
def test_a_busy_site_has_no_dead_link_and_gives_away_nothing_private(db, host):
    site = BusySite()
    assert host.export().broken_links == {}

    assert crawl(host).faults == []
    assert host.holding(site.correction.reason.split()[0])
    for secret in (BLIND, PRIVATE, site.key, site.token, "press@example.org", "csrf"):
        assert host.holding(secret) == []
    assert main(["verify", host.url]) == 0


def test_paged_lists_stay_whole(ada, host, monkeypatch):
    monkeypatch.setattr(parameters, "PAGE_SIZE", 2)
    for name in ("Bob", "Cy", "도우미"):
        make_correction(make_evaluation(name, "YN", ada.version), "a.1", "N", day(2))
    grow(35)
    host.export()

    def whole(link, selector):
        page = host.read(link)
        following = page.select_one(".pager [rel=next]")
        return page.words(selector) + (whole(following["href"], selector) if following else [])

    for path in ("", "ko/", "axes/a/", "items/a.2/"):
        assert sorted(whole(path, ".who")) == ["Ada", "Bob", "Cy", "도우미"]
    assert len(whole("corrections/", ".record h3")) == 3
    assert set(whole("ledger/kind-all/", ".entry-number")) == {f"Entry {seq}" for seq in range(log_size())}
    assert host.read("page-2/").select_one("[rel=canonical]")["href"] == f"{host.url}page-2/"
    assert crawl(host).faults == []


def test_a_korean_index_is_at_the_top_and_its_editors_links_are_followed(ada, host):
    about = '[가](/agents/ada/) [나](/compare/) [다](/static/%2e%2e/manage.py) `<a href="/lab/">`'
    describe_index(actor=OPERATOR, spec=ProfileSpec(name="지수", language="ko", about=about))

    assert set(host.export().broken_links) == {"/compare/", "/static/%2e%2e/manage.py"}
    page = host.read("about/")
    assert (page.html["lang"], host.read("en/about/").html["lang"]) == ("ko", "en")
    links = [link.get("href") for link in page.select(".prose a")]
    assert links == ["/a%20group/index/agents/ada/", None, None]
    assert page.says(".prose code") == '<a href="/lab/">'
    assert f"trustindex verify {host.url}" in host.read("en/ledger/").words("pre")


def test_a_withdrawn_agents_badges_stay_for_those_who_pasted_them(ada, host):
    withdraw(ada)
    host.export()
    for path in ("badge.svg", "axes/a/badge.svg", "picture.svg"):
        assert b"withdrawn" in host.get(f"agents/ada/{path}")
    assert crawl(host).faults == []


def test_the_crawl_finds_each_kind_of_fault(host):
    host.folder.mkdir(parents=True)
    page = """<a title='>' href="gone/"></a><a href="#no"></a><img src="/top.png"><FORM\n></FORM>"""
    (host.folder / "index.html").write_text(page)
    faults = "\n".join(crawl(host).faults)
    for fault in (f"dead link to {host.url}gone/", "has no #no", f"links to {host.origin}/top.png", "<form>"):
        assert fault in faults


@pytest.mark.parametrize("url", ["https://Example.org", "https://example.org/index.html"])
def test_an_empty_index_at_the_top_of_a_host(db, tmp_path, url):
    assert export_site(tmp_path, url).broken_links == {}
    assert "Sitemap: https://example.org/ko/sitemap.xml" in (tmp_path / "robots.txt").read_text()
    assert "sign in" not in (tmp_path / "index.html").read_text()
    assert "its page may need a server" in (tmp_path / "404.html").read_text()


def test_ids_that_a_file_system_would_confuse_each_get_a_page(db, host):
    for label in ("one", "ONE", "index.html", "2."):
        version = make_version(label, axes=1, items_per_axis=1)
    make_evaluation("가" * 90, "Y", version)
    host.export()

    assert crawl(host).faults == []
    links = [link for link in host.read("methodology/").links() if link.endswith("/changes/")]
    assert len({host.read(link).title.string for link in links}) == 3
    names = list(host.contents())
    assert len({unicodedata.normalize("NFD", name).casefold() for name in names}) == len(names)


def test_ordinary_names_stay_as_they_are():
    names = FileNames()
    assert names.path_of(["items", "기록.남김", ""]) == "items/기록.남김/"
    assert names.path_of(["ko", "items", "A.b", "badge.svg"]) == "ko/items/A.b/badge.svg"
    assert names.path_of(["ko", "items", "a.b", ""]) == "ko/items/a.b~2/"
    assert names.path_of(["ko", "items", "A.b", ""]) == "ko/items/A.b/"
