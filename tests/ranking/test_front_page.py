import csv
import datetime
from pathlib import Path

import pytest
from django.utils import timezone

from evaluations.ranking.rows import is_old
from evaluations.viewpoint import Viewpoint
from tests.factories import day, make_evaluation, make_version
from tests.ranking.stories import rename

EXPECTED = Path(__file__).parents[1] / "evaluations" / "expected-scores.csv"


def test_the_starter_edition_shows_its_expected_scores(starter, read):
    page = read("/")

    _, *expected = csv.reader(EXPECTED.read_text().splitlines())
    assert [row["id"] for row in page.select(".heat-map tbody tr")] == [f"agent-{r[0]}" for r in expected]
    for slug, overall, *axes in expected:
        assert page.words(f"#agent-{slug} :is(td.axis, td.overall)") == [*axes, overall]
    assert "open-source agents only" in page.says(".coverage")
    assert "Model-labelled" in page.says("#results")
    assert "No agent passes Shows its own success rate 0 of 10" in page.says("#findings")


def test_ties_share_a_rank_and_an_axis_that_does_not_apply_has_no_score(three, read):
    make_evaluation("Alder", "--YN", three.version)
    make_evaluation("Void", "----", three.version)
    page = read("/")

    assert page.ranking() == [
        ("1", "Ash", "75.0"),
        ("2", "Alder", "50.0"),
        ("2", "Birch", "50.0"),
        ("4", "Cedar", "25.0"),
        ("–", "Void", "–"),
    ]
    assert page.words("#agent-alder td.axis") == ["–", "50.0"]


def test_ranges_are_drawn_and_their_method_stated(three, read):
    page = read("/")

    assert page.words("td.firmness") == [
        "50.0–75.0 · ranks 1–2",
        "50.0–75.0 · ranks 1–2",
        "25.0–25.0 · rank 3",
    ]
    band = page.select_one("#agent-ash .range-band")
    assert (band["x1"], band["x2"]) == ("50.0%", "75.0%")
    assert "bounds, not confidence intervals" in page.says()


def test_an_index_with_no_close_calls_draws_no_ranges(read):
    make_evaluation("Ash", "YYYN", make_version())
    assert not read("/").select(".firmness")


def test_only_the_rows_that_a_model_labelled_say_so(three, read):
    make_evaluation("Damson", "YYYY", three.version, provenance="model-labelled")
    page = read("/")
    assert page.says("#results").count("Model-labelled") == 1
    assert "Model-labelled" in page.says("#agent-damson")


def test_an_imported_edition_shows_when_it_was_received_and_that_it_is_old(three, read):
    assert f"2024-01-01 (received {timezone.localdate()}) Older than six months" in read("/").says(".common")
    assert "Older than" not in read("/", as_of="2024-03-01").says()


@pytest.mark.parametrize(("as_of", "old"), [("2024-02-29", False), ("2024-03-01", True)])
def test_six_months_are_calendar_months(as_of, old):
    assert is_old(datetime.date(2023, 8, 31), Viewpoint(datetime.date.fromisoformat(as_of))) is old


def test_agents_not_graded_under_the_new_methodology_are_listed_unranked(eventful, read):
    page = read("/")
    assert page.ranking() == [("1", "Ash", "50.0")]
    assert page.words("#unranked .who, #unranked td") == [
        *("Birch", "Graded under 1.0 only", "50.0"),
        *("Cedar", "Graded under 1.0 only", "25.0"),
    ]
    assert read("/", methodology="1.0").names() == ["Ash", "Birch", "Cedar"]


@pytest.mark.parametrize(
    ("parameters", "names"),
    [
        ({"q": " BIR "}, ["Birch"]),
        ({"q": "south-labs"}, ["Birch", "Cedar"]),
        ({"category": "Coding"}, ["Ash", "Birch"]),
        ({"category": "coding", "maker": "South Labs"}, ["Birch"]),
        ({"requires": ["a.1"]}, ["Ash", "Cedar"]),
        ({"requires": ["a.1", "b.1"]}, ["Ash"]),
        ({"q": "nobody"}, []),
        ({"sort": "axis.b"}, ["Birch", "Ash", "Cedar"]),
        ({"sort": "-axis.a"}, ["Birch", "Cedar", "Ash"]),
        ({"sort": "-name"}, ["Cedar", "Birch", "Ash"]),
        ({"sort": "-overall"}, ["Cedar", "Birch", "Ash"]),
    ],
)
def test_searching_filtering_and_sorting(three, read, parameters, names):
    assert read("/", **parameters).names() == names


def test_a_filtered_agent_keeps_its_rank_among_all(three, read):
    page = read("/", q="cedar")
    assert page.ranking() == [("3", "Cedar", "25.0")]
    assert page.says("#count") == "Agents that match: 1 of 3"


def test_not_applicable_does_not_meet_a_requirement(three, read):
    make_evaluation("Damson", "-YYY", three.version)
    assert read("/", requires="a.1").names() == ["Ash", "Cedar"]


def test_a_former_name_still_finds_the_agent(three, read):
    rename(rename(three.cedar.agent, "Larch"), "Pine")
    assert read("/", q="larch").names() == ["Pine"]


def test_a_readers_weights_rank_the_agents_and_are_labelled_as_theirs(three, read):
    page = read("/", **{"w.b": 3})

    assert page.ranking() == [("1", "Birch", "75.0"), ("2", "Ash", "62.5"), ("3", "Cedar", "12.5")]
    assert page.words("td.firmness")[:2] == ["75.0–87.5 · rank 1", "50.0–62.5 · rank 2"]
    assert "This is your ranking, not ours." in page.says("#results")
    assert page.select_one("#sort-name")["href"] == "/?w.a=1&w.b=3&sort=name"


def test_weights_that_are_all_zero_rank_nobody_and_say_why(three, read):
    page = read("/", **{"w.a": 0, "w.b": 0})
    assert set(page.words("td.overall")) == {"–"}
    assert "at least one axis" in page.says()


@pytest.mark.parametrize("weighting", ["axes", "items"])
def test_sending_the_form_untouched_gives_the_published_ranking(read, client, weighting):
    make_evaluation("Ash", "Y-NN", make_version(weighting=weighting))
    fields = {field["name"]: field["value"] for field in read("/").select("#filters [name]:not(.choice *)")}

    assert read("/", **fields).says("#results") == read("/").says("#results")
    assert client.get("/", fields)["HX-Push-Url"] == "/"


def test_a_long_ranking_is_paged_and_keeps_its_filters(three, read, monkeypatch):
    monkeypatch.setattr("evaluations.parameters.PAGE_SIZE", 1)
    first = read("/", maker="South Labs")
    second = read("/" + first.select_one("[rel=next]")["href"])

    assert (first.names(), second.names()) == (["Birch"], ["Cedar"])
    assert not second.select("[rel=next]")


def test_findings_come_from_the_answers(three, read):
    make_evaluation("Birch", "YNYN", three.version, day(2))
    said = read("/").says("#findings")

    assert "best on “Axis a”, where 66.7% of answers are “Yes”, and worst on “Axis b”, at 33.3%" in said
    assert "No agent passes Item b2 0 of 3" in said
    assert "Fewest agents pass Item a2 1 of 3 Item b1 2 of 3" in said
    assert "Every agent passes Item a1 3 of 3" in said


def test_an_empty_index_says_what_to_do_next(read):
    assert "Write a methodology" in read("/").says()
    assert "needs two agents" in read("/compare/").says()
    assert "An editor can write this page" in read("/about/").says()
    assert "Challenge this" in read("/corrections/").says()

    make_version()
    assert "Write a methodology" not in read("/").says()
    assert "Add an agent" in read("/").says()
    for url in ("/axes/a/", "/items/a.1/"):
        assert "No agent has been graded" in read(url).says()
