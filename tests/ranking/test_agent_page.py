import pytest
from django.urls import reverse

from evaluations.ranking.templatetags.ranking import link_label
from ledger.actors import OPERATOR
from ledger.redacting import redact_body
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.ranking.stories import rename, withdraw


def test_it_shows_what_was_graded_and_every_answer_with_its_grounds(starter, read):
    page = read("/agents/cline/")

    assert page.words("#overall, #rank") == ["53.3", "5 of 10"]
    assert page.words(".bars strong") == ["40.0", "40.0", "80.0", "40.0", "60.0", "60.0"]
    for fact in ("4.1.13", "VS Code extension", "The repository at this commit"):
        assert fact in page.says("#graded")
    assert "Model-labelled" in page.says()
    assert "consistency and not accuracy" in page.says("#grading-record")
    assert "Model-labelled" in page.select_one("[property='og:description']")["content"]
    assert len(page.select("[id^=item-]")) == page.says().count("Challenge this") - 1 == 30
    assert "Not shown Close call A failed session is saved" in page.says("[id='item-record.reason']")
    assert any(link.endswith("#L6-L28") for link in page.links("[id='item-record.reason']"))


def test_an_answer_links_to_its_challenge_form_and_its_ledger_entry(three, read):
    links = read("/agents/ash/").links("[id='item-a.1']")
    assert reverse("challenge", args=[three.ash.pk, "a.1"]) in links
    assert f"/ledger/{three.ash.answers.get(item__key='a.1').entry_id}/" in links


def test_answers_with_no_evidence_say_so(three, read):
    page = read("/agents/ash/")
    assert "no evidence for any of its answers" in page.says()
    assert "No evidence given." in page.says("[id='item-a.1']")


def test_a_draft_is_not_shown(three, read):
    draft = make_evaluation("Damson", "YYYY", three.version, publish=False)
    assert "No evaluation has been published" in read("/agents/damson/").says()
    read(f"/agents/damson/evaluations/{draft.pk}/", status=404)


def test_each_move_in_its_history_has_a_cause(eventful, read):
    page = read("/agents/ash/")

    causes = [
        "First evaluation",
        "We corrected a mistake",
        "The product changed",
        "The methodology changed",
        "The product changed",
        "We withdrew an evaluation",
    ]
    for number, (said, cause) in enumerate(zip(page.words(".history tbody th"), causes, strict=True), 1):
        assert said.startswith(f"{number}. {cause}")
    assert page.words(".history strong") == ["75.0", "50.0", "100.0", "50.0", "83.3", "50.0"]
    assert page.words(".chart-label") == list("123456")
    earlier = read("/agents/ash/", as_of="2024-01-07")
    assert earlier.words(".chart-label") == ["First", "Correction", "Product", "Methodology"]


@pytest.mark.parametrize(
    ("label", "product_version", "cause"),
    [("1.0", "1", "The same product was graded again"), ("2.0", "2", "The product and the methodology")],
)
def test_a_move_is_not_put_down_to_the_wrong_cause(read, label, product_version, cause):
    versions = {label: make_version(label) for label in ("1.0", "2.0")}
    make_evaluation("Ash", "YYYN", versions["1.0"], product_version="1")
    make_evaluation("Ash", "YYYY", versions[label], day(2), product_version=product_version)
    assert cause in read("/agents/ash/").words(".history tbody th")[1]


def test_correcting_a_superseded_evaluation_does_not_move_the_score(three, read):
    make_evaluation("Ash", "YYYY", three.version, day(2))
    make_correction(three.ash, "a.1", "N", day(3))
    assert read("/agents/ash/").words(".history td.number") == [
        "75.0",
        "100.0",
        "100.0 That evaluation: 50.0",
    ]


def test_older_and_withdrawn_evaluations_stay_on_view_marked(eventful, read):
    older = read(eventful.ash.get_absolute_url())
    assert "has taken the place of this one" in older.says(".notice")
    assert older.words("#overall, #rank") == ["50.0"]
    assert "/items/a.1/?methodology=1.0" in older.links()

    withdrawn = read(eventful.fourth.get_absolute_url())
    assert "withdrawn on 2024-01-11" in withdrawn.says(".notice")
    assert withdrawn.words("#overall, #rank") == ["83.3"]
    assert "The wrong build was graded." in withdrawn.says("#corrections")


def test_an_agent_whose_only_evaluation_was_withdrawn_keeps_its_page(three, read):
    withdraw(three.ash)
    assert "no longer counts" in read("/agents/ash/").says(".notice")
    assert read("/").names() == ["Birch", "Cedar"]


def test_an_agent_under_an_earlier_methodology_is_not_ranked(eventful, read):
    page = read("/agents/birch/")
    assert "Graded under 1.0 only" in page.says(".notice")
    assert not page.select("#rank")


def test_a_former_name_is_shown_and_leads_to_the_agent(three, read, client):
    rename(rename(three.ash.agent, "Mountain Ash"), "Rowan")
    assert "Formerly called Ash, Mountain Ash." in read("/agents/ash/").says()
    assert client.get("/agents/mountain-ash/")["Location"] == "/agents/ash/"


def test_redacted_text_is_shown_as_redacted(three, read):
    correction = make_correction(three.ash, "a.1", "N", reason="A private reason.", note="A private note.")
    for seq in (correction.entry_id, three.ash.entry_id):
        redact_body(actor=OPERATOR, seq=seq, reason="Privacy.")

    for url in ("/agents/ash/", "/items/a.1/", "/corrections/", "/compare/?agents=ash,birch"):
        page = read(url)
        assert "A private" not in page.says()
        assert f"/ledger/{correction.entry_id}/" in [link["href"] for link in page.select(".redacted")]
    assert "Details Redacted" in read("/agents/ash/").says("#graded")


def test_it_offers_a_badge_to_paste_a_feed_and_the_data(three, read):
    page = read("/agents/ash/")
    assert page.words(".snippet")[0] == (
        "[![ash](http://testserver/agents/ash/badge.svg)](http://testserver/agents/ash/)"
    )
    assert {reverse("agent_feed", args=["ash"]), "/scores.csv"} <= set(page.links("#reuse"))


@pytest.mark.parametrize(
    ("url", "label"),
    [
        ("https://www.example.org/", "example.org"),
        ("https://example.org/a/b.py?plain=1#L3", "example.org › b.py#L3"),
        ("https://trusted.example@example.org/%EB%AC%B8%EC%84%9C/", "example.org › 문서"),
    ],
)
def test_a_link_is_labelled_with_its_true_host(url, label):
    assert link_label(url) == label
