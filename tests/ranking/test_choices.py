"""A reader's weights, must-haves and dates follow them, and nothing is dropped without a word."""

import csv
import datetime
import io

import pytest
from django.utils import timezone

from ledger.actors import OPERATOR
from ledger.reading import log_size
from methodology.actions import publish_translation
from methodology.specs import TranslationSpec
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.ranking.stories import withdraw

CHOICES = "requires=b.1&w.a=1&w.b=3"


def rows_of(client, url):
    return list(csv.DictReader(io.StringIO(client.get(url).content.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "path", ["/", "/agents/ash/", "/compare/", "/axes/a/", "/items/a.1/", "/corrections/", "/about/"]
)
def test_the_menu_and_the_downloads_carry_every_choice(three, read, path):
    query = f"?as_of=2024-01-02&size={log_size()}&{CHOICES}"
    page = read(path + query)

    links = page.links("#sections") + [link for link in page.links("body") if ".csv" in link]
    assert len(links) >= 9
    assert {link[link.index("?") :] for link in links} == {query}
    assert "w.b" not in page.select_one("[rel=canonical]")["href"]


def test_the_menu_of_a_400_does_not_repeat_the_fault(three, read):
    assert read("/?w.a=-1", status=400).links("#sections")[0] == "/"


def test_a_comparison_gives_the_readers_scores_beside_the_published_ones(three, read):
    page = read(f"/compare/?agents=birch,ash,cedar&{CHOICES}")

    assert page.words("#your-score td") == ["75.0", "62.5", "12.5"]
    assert page.words("#your-rank td") == ["1", "2", "3"]
    assert page.words("#must-haves td") == ["Has them all", "Has them all", "Lacks: Item b1"]
    assert "Published overall score 50.0 75.0 25.0" in page.says("#axes")
    assert page.links("#choices") == [f"/?{CHOICES}", "/compare/?agents=birch,ash,cedar"]


def test_an_agents_page_says_how_it_does_by_the_readers_choices(three, read):
    page = read(f"/agents/cedar/?{CHOICES}")

    assert "Your score: 12.5 · Your rank: 3 of 3" in page.says("#choices")
    assert "Lacks: Item b1" in page.says("#choices")
    assert page.says("#overall") == "25.0"
    assert not page.select("aside")
    assert not read("/agents/cedar/?w.a=1&w.b=1").select("#choices")


def test_choices_are_not_applied_to_an_unranked_agent(eventful, read):
    assert "cannot be applied" in read(f"/agents/birch/?{CHOICES}").says("#choices")
    assert read(f"/compare/?agents=ash,birch&{CHOICES}").words("#must-haves td") == [
        "Has them all",
        "Not asked",
    ]


def test_the_csv_files_follow_the_choices_and_keep_the_published_columns(three, client):
    columns = ("agent", "rank", "overall", "your_rank", "your_score", "your_weights")
    assert [[row[name] for name in columns] for row in rows_of(client, f"/scores.csv?{CHOICES}")] == [
        ["ash", "1", "75.0", "2", "62.5", "a=1 b=3"],
        ["birch", "2", "50.0", "1", "75.0", "a=1 b=3"],
    ]
    assert {row["agent"] for row in rows_of(client, f"/answers.csv?{CHOICES}")} == {"ash", "birch"}
    assert "your_score" not in rows_of(client, "/scores.csv")[0]


def test_a_must_have_names_the_agents_that_it_cannot_be_checked_for(eventful, read):
    page = read("/?requires=a.1")

    assert page.names() == ["Ash"]
    assert page.words("#unchecked a") == ["Birch", "Cedar", "The ranking under methodology 1.0"]
    assert read(page.links("#unchecked")[-1]).names() == ["Ash", "Cedar"]
    assert read("/").links("#other-rankings") == ["/?methodology=1.0"]


@pytest.mark.parametrize(
    ("query", "title", "then"),
    [
        ("requires=a.1&requires=b.1", "Item b1", ["Ash"]),
        ("w.b=3", "Axis b", ["Birch", "Ash", "Cedar"]),
        ("sort=-axis.b", "Axis b", ["Cedar", "Ash", "Birch"]),
    ],
)
def test_a_link_from_before_a_new_methodology_still_opens(three, read, query, title, then):
    make_evaluation("Ash", "YY", make_version("2.0", axes=1), day(2))
    page = read(f"/?{query}")

    assert page.ranking() == [("1", "Ash", "100.0")]
    assert page.words("#retired .tag") == [title]
    assert read(page.links("#retired")[0]).names() == then
    read(f"/agents/ash/?{query}")


def test_a_corrected_score_in_the_history_opens_as_it_was(three, read):
    make_correction(three.ash, "a.1", "N", day(2))
    make_correction(three.ash, "a.2", "N", day(2))
    rows = read("/agents/ash/").links(".history td")
    assert [read(url).says("#overall") for url in rows] == ["75.0", "50.0", "25.0"]


def test_search_finds_a_withdrawn_agent(three, read):
    withdraw(three.cedar, day(3))

    assert read("/", q="ced").links("#withdrawn") == ["/agents/cedar/"]
    for parameters in ({}, {"q": "ash"}, {"q": "ced", "as_of": "2024-01-02"}):
        assert not read("/", **parameters).select("#withdrawn")


def test_a_date_that_has_not_come_is_not_called_the_past(three, read):
    tomorrow = timezone.localdate() + datetime.timedelta(days=1)
    assert read("/", as_of=tomorrow).says("aside").startswith(f"{tomorrow} has not come yet.")


def test_korean_pages_say_why_notes_are_in_english_and_the_feed_has_korean_titles(three, read, client):
    wording = {"language": "ko", "items": {"a.1": {"title": "첫 항목"}}}
    publish_translation(actor=OPERATOR, version=three.version, spec=TranslationSpec.checked(wording))
    make_correction(three.ash, "a.1", "N")

    assert "첫 항목: 예 → 미확인" in client.get("/ko/corrections/feed.atom").text
    for path in ("/agents/ash/", "/items/a.1/", "/compare/?agents=ash,birch", "/corrections/"):
        assert "(영어)" in read(f"/ko{path}").says(".untranslated")
        assert not read(path).select(".untranslated")
