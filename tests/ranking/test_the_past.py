"""Pages as of a date, and pages pinned to a size of the ledger."""

import pytest

from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.ranking.stories import rename, withdraw

NUMBERS = ".who, .rank, .heat, .overall, .firmness, .stats, .scored, .answer, .history, #findings, h1"


@pytest.mark.parametrize(
    ("as_of", "overall"),
    [("2024-01-02", "75.0"), ("2024-01-03", "50.0"), ("2024-01-10", "83.3"), ("2024-01-11", "50.0")],
)
def test_as_of_shows_the_index_as_it_stood_under_a_banner(eventful, read, as_of, overall):
    front = read("/", as_of=as_of)
    agent = read(front.select_one("#agent-ash .who")["href"])

    assert front.says("#agent-ash .overall") == agent.says("#overall") == overall
    for page in (front, agent):
        assert f"as it stood on {as_of}" in page.says("aside")


def test_a_date_before_any_evaluation_shows_no_scores(three, read):
    assert "No agent had a score yet" in read("/", as_of="2023-12-31").says()
    assert not read("/agents/ash/", as_of="2023-12-31").select("#overall")
    read(three.ash.get_absolute_url(), as_of="2023-12-31", status=404)


@pytest.mark.parametrize(
    "url", ["/", "/?w.a=3", "/agents/ash/", "/axes/a/", "/items/a.1/", "/compare/?agents=ash,birch"]
)
def test_a_cited_page_keeps_its_numbers_and_points_out_later_corrections(three, read, url):
    before = read(url)
    permanent = before.select_one("#permanent-link")["href"]

    correction = make_correction(three.ash, "a.1", "N", day(1))
    make_evaluation("Backdated", "YYYY", three.version, day(1))
    withdraw(three.birch, day(1))
    rename(three.ash.agent, "Rowan")
    make_evaluation("Rowan", "YY", make_version("2.0", axes=1), day(1))
    cited = read(permanent)

    assert cited.words(NUMBERS) == before.words(NUMBERS) != read(url).words(NUMBERS)
    assert "overall score from 75.0 to 50.0" in cited.says("aside")
    assert f"/agents/ash/#entry-{correction.entry_id}" in cited.links("aside")
    assert cited.select_one("#permanent-link")["href"] == permanent


def test_an_agents_banner_points_out_only_its_own_corrections(three, read):
    size = log_size()
    make_correction(three.birch, "a.1", "Y")
    assert "since" not in read("/agents/ash/", size=size).says("aside")
    assert "1 correction or withdrawal has been published since" in read("/", size=size).says("aside")


def test_every_size_that_the_ledger_has_had_can_be_read(eventful, client):
    for size in range(0, log_size() + 1, 3):
        assert client.get("/", {"size": size}).status_code == 200
        for url in ("/agents/ash/", "/items/a.3/"):
            assert client.get(url, {"size": size}).status_code in (200, 404)
