import csv
import io

import pytest
from django.core.management import call_command

from evaluations.audit.self_audit.running import data_problems
from evaluations.publishing.actions import withdraw_evaluation
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation
from tests.ranking.pages import Page
from tests.releases.steps import release
from tests.tried.reports import make_tried

A2, B2 = '[id="item-a.2"]', '[id="item-b.2"]'


@pytest.fixture
def third(first):
    return release(release(first, "2.0", day(5)), "<i>3.0</i>", day(9))


def trial_of(evaluation):
    return f"/agents/ada/evaluations/{evaluation.pk}/trials/control.boundary/"


def feed(client, url="/agents/ada/feed.atom"):
    """Each entry's title, text and categories, the newest first."""
    entries = Page(client.get(url).text.partition("?>")[2], "html.parser").select("entry")
    return [
        (each.title.text, each.summary.text, [c["term"] for c in each.select("category")]) for each in entries
    ]


def test_every_page_that_shows_a_carried_answer_says_from_when(first, third, read, version):
    make_evaluation("Bob", "YYYY", version)
    page = read("/agents/ada/")
    assert page.words(f"{A2} header p") == ["No Carried over: tried on 1.0"]
    assert "last checked on 2024-01-01, for version 1.0" in page.says(B2)
    assert page.says("#carried dd") == "4 of 4, the oldest last checked on 2024-01-01"
    assert "tried in the lab" not in page.says(".key-facts")
    assert not page.select("main i")
    for url in ("/agents/ada/", "/items/a.2/", "/compare/?agents=ada,bob", f"/challenge/{third.pk}/a.2/"):
        assert "tried on version 1.0 , evaluated on 2024-01-01" in read(url).says()
        assert trial_of(first) in read(url).links()
    assert "No Carried over: tried on 1.0" in read("/axes/a/").words("td")
    assert read("/items/a.2/").says("#tally") == "Yes 1 No 1"
    assert "Keeps answers from 2024-01-01" in read("/").says()
    assert "Last checked on 2024-01-01 : a.1, a.2, b.1, b.2" in read(f"/ledger/{third.entry_id}/").says(
        ".facts"
    )


def test_a_carried_verdict_is_no_trial_of_the_new_version(first, third, read):
    assert trial_of(first) in read("/agents/ada/trials/control.boundary/", status=404).links()
    lab = read("/lab/")
    assert not lab.select("#verdicts")
    assert lab.words("#tried-earlier a") == ["Ada 1.0"]
    release(third, "4.0", day(10), trials={"boundary": "inconclusive"})
    assert trial_of(first) in read("/agents/ada/trials/control.boundary/").links("#answer")
    assert "did not settle this item" in read("/agents/ada/").says(A2)


def test_the_api_and_the_csv_name_the_last_check(first, third, client):
    answers = {each["item"]: each for each in client.get("/api/v1/agents/ada/answers").json()["answers"]}
    assert (answers["a.2"]["basis"], answers["a.2"]["verdict"]) == ("tried-earlier", "")
    last_check = {"evaluation": first.pk, "checked_on": "2024-01-01", "product_version": "1.0"}
    assert answers["a.2"]["carried"] == last_check | {"verdict": "fail", "trial_url": trial_of(first)}
    assert answers["b.2"]["carried"] == last_check | {"verdict": "", "trial_url": None}
    rows = list(csv.DictReader(io.StringIO(client.get("/answers.csv").content.decode("utf-8-sig"))))
    names = ("basis", "trial_verdict", "carried_verdict", "checked_on", "checked_version")
    assert [rows[1][name] for name in names] == ["tried-earlier", "", "fail", "2024-01-01", "1.0"]


def test_readers_see_that_a_source_was_corrected_or_withdrawn(first, third, read):
    size = log_size()
    make_correction(first, "a.2", "N", note="Only the words.")
    make_correction(third.answers.first().inherited_from, "b.2", "N")
    page = read("/agents/ada/")
    assert ["has since been corrected" in page.says(item) for item in (A2, B2)] == [False, True]
    withdraw_evaluation(actor=OPERATOR, evaluation=first, reason="Void.")
    assert "has since been withdrawn" in read("/agents/ada/").says(A2)
    assert read("/agents/ada/").says("#from-withdrawn").endswith("withdrawn evaluation: 4.")
    assert "has since been" not in read("/agents/ada/", size=size).says()


def test_a_behaviour_changes_only_between_two_real_trials(first, read, client):
    second = release(first, "2.0", day(2), {"a.1": "N", "b.2": "N"})
    trials = {"boundary": "pass", "publishing": "inconclusive", "environment": "fail"}
    third = release(second, "3.0", day(3), trials=trials)
    # The same version again, with another result.
    release(third, "3.0", day(4), trials=trials | {"environment": "pass"})
    changes = ["Item a2 : No ( 1.0 ) → Yes ( 3.0 )", "Item b1 : Depends on a model ( 1.0 ) → No ( 3.0 )"]
    assert read("/agents/ada/").words(".behaviours li") == changes
    texts = [text for _title, text, _categories in feed(client)]
    assert [text.count("Behaviour changed") for text in texts[:4]] == [0, 2, 0, 0]
    assert "Item a2: No (1.0) → Yes (3.0)" in texts[1]
    assert "last checked on 2024-01-01: 2" in texts[2]
    make_correction(first, "a.2", "NA")
    assert read("/agents/ada/").words(".behaviours li") == changes[1:]
    withdraw_evaluation(actor=OPERATOR, evaluation=first, reason="Void.")
    assert read("/agents/ada/").words(".behaviours li") == []


def test_a_mended_link_is_listed_apart_from_a_wrong_answer(first, read, client):
    size = log_size()
    wrong = make_correction(first, "a.2", "Y", reason="We were wrong.")
    mend = make_correction(first, "b.2", "Y", reason="The page moved.", evidence=["https://example.org/new"])
    assert read("/corrections/").words("#correction-counts dd") == ["1", "1", "0"]
    for url in ("/corrections/", "/agents/ada/"):
        assert [each["id"] for each in read(url).select("#mends article")] == [f"entry-{mend.entry_id}"]
        assert len(read(url).select(f"#entry-{wrong.entry_id}, #entry-{mend.entry_id}")) == 2
    page = read("/agents/ada/")
    assert "Corrections (1)" in page.says()
    assert "3. We mended a link or a note" in page.says("#history")
    assert ["Corrected" in page.says(item) for item in (A2, B2)] == [True, False]
    banner = read("/", size=size).says("aside")
    assert "1 correction or withdrawal" in banner
    assert "with no answer changed: 1" in banner
    mended, corrected = feed(client, "/corrections/feed.atom")
    assert "No answer changed" in mended[0]
    assert (mended[2], corrected[2]) == (["correction.published", "mend"], ["correction.published"])
    assert [each["is_mend"] for each in client.get("/api/v1/corrections").json()["items"]] == [False, True]


@pytest.fixture
def labelled(version):
    """A release with no report, which keeps the tried answers and a model's read one."""
    return release(make_tried("Ada", version, provenance="model-labelled"), "2.0", day(5))


def test_whatever_gives_a_score_says_that_some_answers_are_older_and_some_tried(labelled, client, read):
    urls = ("/agents/ada/badge.svg", "/agents/ada/picture.svg", "/ranking.svg", "/embed/", "/agents/ada/")
    for text in (*(client.get(url).text for url in urls), call_command("scores", stdout=io.StringIO())):
        assert "some answers from 2024-01-01" in text.lower()
        assert "partly model-labelled" in text.lower()
    for name in ("Bob", "Cy", "Di", "Ed"):
        make_evaluation(name, "NNNN", labelled.version, provenance="model-labelled")
    assert read("/").words("#findings .tag") == ["Partly model-labelled"]
    assert client.get("/scores.csv").text.splitlines()[1].endswith(",model-labelled,2024-01-01")
    assert client.get("/api/v1/scores").json()["agents"][0]["carried_since"] == "2024-01-01"
    assert "Version: 2.0" in feed(client)[0][1]


def test_a_carried_read_answer_keeps_its_model_label(labelled, read):
    assert "Model-labelled" in read("/agents/ada/").says(f"{B2} header")
    assert "Model-labelled" in read("/items/b.2/").says("#agent-ada header")


def test_an_agent_that_was_not_tried_again_is_not_left_out_in_silence(first, read, version):
    make_tried("Bob", version)
    assert not read("/").select("#not-counted")
    second = release(first, "2.0", day(5))
    assert read("/").words(".headlines strong") == ["0 of 1", "1 of 1"]
    assert read("/").says("#not-counted").startswith("1 agent is not counted")
    assert "left out here" in read("/lab/").says("#tried-earlier")
    assert read("/compare/?agents=ada,bob").words("#tried-earlier a") == ["Ada 1.0"]
    release(second, "3.0", day(6), trials={"boundary": "inconclusive"})
    assert not read("/").select("#not-counted")
    assert not read("/lab/").select("#tried-earlier")


def test_the_oldest_check_goes_with_the_last_carried_answer_on_the_site_and_in_verify(first, client):
    second = release(first, "2.0", day(5), trials={})
    make_correction(second, "b.2", "Y", day(6), note="Only the words.")
    assert list(data_problems()) == []
    make_correction(second, "b.2", "N", day(7))
    make_correction(second, "b.2", "Y", day(8))
    assert list(data_problems()) == []
    rows = [client.get(f"/api/v1/scores?as_of={day(each)}").json()["agents"][0] for each in (4, 6, 8)]
    assert [row["carried_since"] for row in rows] == [None, "2024-01-01", None]
