import csv
import io
from xml.etree import ElementTree

import pytest

from evaluations.publishing.actions import withdraw_evaluation
from ledger.actors import OPERATOR
from tests.factories import day, make_correction, make_evaluation, make_version

ATOM = {"": "http://www.w3.org/2005/Atom"}


def csv_rows(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def badge_title(client, path):
    return ElementTree.fromstring(client.get(path).content).get("aria-label")


@pytest.fixture
def evaluation(db):
    version = make_version()
    make_evaluation("Zed", "YYYN", version)
    return make_evaluation("Abe", "YN--", version, provenance="model-labelled")


def test_a_correction_that_changes_the_ranks_moves_no_row(client, evaluation):
    before = csv_rows(client.get("/answers.csv"))
    make_correction(evaluation, "a.2", "Y", day(3))
    after = csv_rows(client.get("/answers.csv"))
    assert [
        (new["agent"], new["item"], new["answer"])
        for old, new in zip(before, after, strict=True)
        if old != new
    ] == [("abe", "a.2", "Y")]
    assert csv_rows(client.get("/answers.csv?as_of=2024-01-02")) == before
    assert [
        (row["agent"], row["rank"], row["a"], row["b"], row["provenance"])
        for row in csv_rows(client.get("/scores.csv"))
    ] == [
        ("abe", "1", "100.0", "", "model-labelled"),
        ("zed", "2", "100.0", "50.0", ""),
    ]


def test_an_empty_index_has_empty_files(client, db):
    assert csv_rows(client.get("/scores.csv")) == csv_rows(client.get("/answers.csv")) == []
    assert ElementTree.fromstring(client.get("/corrections/feed.atom").content).findall("entry", ATOM) == []


def test_a_badge_carries_its_date_and_provenance_until_the_evaluation_is_withdrawn(client, evaluation):
    assert (
        badge_title(client, "/agents/abe/badge.svg")
        == "Abe · Agent Trust Index: 50.0 (2024-01-01 · model-labelled)"
    )
    assert badge_title(client, "/agents/zed/axes/b/badge.svg") == "Zed · Axis b: 50.0 (2024-01-01)"
    assert client.get("/agents/zed/axes/none/badge.svg").status_code == 404
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Wrong product.", date=day(2))
    assert badge_title(client, "/agents/abe/badge.svg") == "Abe: withdrawn (2024-01-02)"


def test_feeds_tell_what_changed_and_why(client, evaluation):
    make_correction(evaluation, "a.2", "Y", reason="The manual does say so.")

    def entries(path):
        return ElementTree.fromstring(client.get(path).content).findall("entry", ATOM)

    def kinds(path):
        return [entry.find("category", ATOM).get("term") for entry in entries(path)]

    (correction,) = entries("/corrections/feed.atom")
    assert "Abe" in correction.findtext("title", namespaces=ATOM)
    assert correction.findtext("summary", namespaces=ATOM) == (
        "<p>Item a2: Not shown → Yes</p><p>Overall score: 50.0 → 100.0</p>"
        "<p>The manual does say so.</p><p>Model-labelled</p>"
    )
    assert kinds("/agents/zed/feed.atom") == ["evaluation.published", "agent.registered"]
    assert kinds("/ledger/feed.atom")[-1] == "methodology.published"
    assert "check.submitted" not in kinds("/ledger/feed.atom")


def test_a_large_answers_file_is_sent_in_pieces_of_one_state(client, db, monkeypatch):
    version = make_version()
    *_others, last = (make_evaluation(name, "YYNN", version) for name in ("Ash", "Birch", "Cedar"))
    whole = client.get("/answers.csv")
    for name in ("AGENTS_BUILT_WHOLE", "AGENTS_IN_A_PIECE"):
        monkeypatch.setattr(f"evaluations.ranking.reuse.downloads.{name}", 2)
    streamed = client.get("/answers.csv")
    make_correction(last, "a.1", "N")
    pieces = list(streamed.streaming_content)
    assert (len(pieces), b"".join(pieces)) == (3, whole.content)
    assert streamed["Content-Type"] == whole["Content-Type"]
