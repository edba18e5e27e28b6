"""The pages of an axis, an item, a comparison and the corrections."""

from tests.factories import day, make_correction, make_evaluation, make_version
from tests.ranking.stories import rename, withdraw


def test_an_axis_orders_the_agents_by_its_own_score(three, read):
    page = read("/axes/b/")
    assert page.names() == ["Birch", "Ash", "Cedar"]
    assert page.words(".matrix tbody tr:nth-child(2) td") == ["50.0", "Yes", "Not shown"]
    assert page.words("#items .scored") == ["2 of 3", "1 of 3"]


def test_an_axis_with_many_items_gives_a_count_in_place_of_columns(read):
    make_evaluation("Ash", "Y" * 11 + "N" * 22, make_version(axes=1, items_per_axis=33))
    assert read("/axes/a/").words(".matrix td") == ["33.3", "11 of 33"]


def test_an_item_shows_its_criteria_and_every_answer_in_force(three, read):
    make_correction(three.ash, "a.1", "NA", note="It cannot act.")
    page = read("/items/a.1/")

    assert "Yes when It is shown. Not applicable when It cannot arise." in page.says(".criteria")
    assert page.names() == ["Cedar", "Birch", "Ash"]
    assert page.says("#tally") == "Yes 1 Not shown 1 Not applicable 1"
    assert "Not applicable Corrected It cannot act." in page.says("#agent-ash")


def test_a_retired_item_stays_on_view_under_the_last_version_that_had_it(three, read):
    make_evaluation("Ash", "YY", make_version("2.0", axes=1), day(2))
    for url in ("/items/b.1/", "/axes/b/"):
        page = read(url)
        assert "under methodology 1.0" in page.says("aside")
        assert sorted(page.names()) == ["Ash", "Birch", "Cedar"]


def test_agents_are_compared_axis_by_axis_and_item_by_item(three, read):
    page = read("/compare/?agents=cedar,ash")

    assert page.names() == ["Cedar", "Ash"]
    assert page.words("#axes :is(.heat, .overall)") == ["50.0", "100.0", "0.0", "50.0", "25.0", "75.0"]
    assert page.words("[id='item-a.2'] .answer") == ["Not shown", "Yes"]
    assert "They differ on 2 of 4 items." in page.says("#items")


def test_differences_only_leaves_out_what_they_share(three, read):
    page = read("/compare/?agents=cedar,ash&differences=1")
    assert page.words(".by-item [scope=row]") == ["Item a2", "Item b1"]


def test_the_forms_own_query_and_names_choose_agents_too(three, read):
    rename(three.birch.agent, "Birch, Silver")
    page = read("/compare/", agents=["ash", "Birch, Silver", "", "ASH"])
    assert page.names() == ["Ash", "Birch, Silver"]
    assert page.select_one("[rel=canonical]")["href"] == "http://testserver/compare/?agents=ash,birch"


def test_one_agent_alone_is_asked_for_another(three, read):
    withdraw(three.cedar)
    page = read("/compare/?agents=ash,cedar")
    assert "Cedar has no score in force" in page.says()
    assert "/compare/?agents=ash,birch" in page.links(".empty")


def test_a_comparison_across_methodologies_warns_and_leaves_gaps(eventful, read):
    page = read("/compare/?agents=ash,birch")
    assert "different versions of the methodology" in page.says(".notice")
    assert page.words("[id='item-a.3'] td")[1] == "Not asked"


def test_corrections_give_the_date_item_answers_scores_and_reason(eventful, read):
    page = read("/corrections/")
    withdrawal, correction = page.words(".record")

    assert "2024-01-11" in withdrawal
    assert "The wrong build was graded." in withdrawal
    for part in (
        "2024-01-03 (received",
        "Item b1 Yes → Not shown",
        "Axis b : 50.0 → 0.0 Overall: 75.0 → 50.0",
        "It was never shipped.",
        "We misread the source.",
    ):
        assert part in correction
    assert f"/ledger/{eventful.correction.entry_id}/" in page.links()


def test_a_correction_to_a_note_alone_says_that_the_answer_stands(three, read):
    make_correction(three.ash, "a.1", None, note="A better note.")
    said = read("/corrections/").says(".record")
    assert "The answer stands" in said
    assert "Overall: 75.0 → 75.0" in said
