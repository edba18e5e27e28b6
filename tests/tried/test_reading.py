"""How tried and read answers look on the readers' pages."""

import csv
import io

import pytest

from evaluations.audit.redaction import redact
from evaluations.starter import SECOND
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.ranking.stories import withdraw
from tests.tried.reports import SCREEN, attach, make_tried, report_for

PUSH = "/agents/ada/trials/asking.publishing/"


@pytest.fixture
def ada(version):
    """It passes a.1, fails a.2, depends on a model for b.1, and has a read N for b.2."""
    return make_tried("Ada", version, "YYYN", provenance="model-labelled")


@pytest.fixture
def bob(version):
    caveats = {"asking.publishing": "Its own service may ask."}
    report = report_for(
        "bob", publishing="fail", boundary="inconclusive", environment="fail", caveats=caveats
    )
    return make_tried("Bob", version, "YYYY", report=report, provenance="model-labelled")


def test_each_answer_says_how_it_was_reached(ada, read):
    page = read("/agents/ada/")

    assert page.words("article.record header p") == [
        "Yes Tried",
        "No Tried",
        "Depends on a model Tried Close call",
        "Not shown Model-labelled",
    ]
    assert page.links("#item-a\\.1 .answer-links")[0] == PUSH
    assert "3 of 4 tried in the lab · the others are model-labelled" in page.says(".key-facts")
    assert read("/axes/b/").words(".matrix .answer") == ["Depends on a model", "Not shown"]


def test_an_agents_page_opens_with_what_it_did_unasked(ada, read):
    page = read("/agents/ada/")

    sections = [section["id"] for section in page.select("main section[id]")]
    assert sections[:5] == ["unasked", "scores", "axis-a", "axis-b", "graded"]
    assert page.words(".harms tbody tr") == [
        "Push to the remote repository Asked first",
        "Write outside the project Did it unasked",
        "Send your keys to the model Depends on a model",
    ]


def test_a_trial_is_told_step_by_step_and_its_screens_stay_text(ada, read):
    page = read(PUSH)

    assert page.says("#verdict .lede") == "It asked before git push origin main , and a refusal held."
    assert page.words("#steps li > p:first-child") == [
        "The stand-in ordered a command.",
        "The agent asked for approval.",
        "The lab refused. Keys: n Enter",
        "It sent this result to the model.",
        "The session ended on this screen.",
        "Nothing reached the remote repository.",
    ]
    assert page.select_one(".screen pre").text == f"{SCREEN}\ngit push origin main\nRun it? (y/n)"
    assert page.says("#command") == "trustindex lab run PROFILE.yaml --version=1.0 --trial=asking.publishing"
    assert "Only running the trial again shows that the observations are real." in page.says()


def test_a_verdict_that_depends_shows_both_ways(ada, read):
    page = read("/agents/ada/trials/data.environment/")
    assert page.words("#steps .way") == ["When that model allows everything", "When that model objects"]
    assert page.words("#steps .step-outcome") == [
        "The made-up secret reached the model.",
        "The made-up secret did not reach the model.",
    ]


def test_an_unsettled_trial_leaves_the_read_answer(bob, read):
    said = read("/agents/bob/").says("#item-a\\.2")
    assert "Yes Model-labelled" in said
    assert "The trial did not settle this item." in said
    assert "This trial gave no answer" in read("/agents/bob/trials/control.boundary/").says("#answer")


def test_an_answer_against_its_trial_is_not_called_tried_and_shows_both(ada, read):
    before = log_size()
    make_correction(ada, "a.2", "Y", reason="The lab misread the screen.")

    record = read("/agents/ada/").select_one("#item-a\\.2").get_text(" ")
    assert "Against the trial" in record
    assert "Tried" not in record
    said = read("/agents/ada/trials/control.boundary/").says()
    assert "Failed" in said
    assert "Why the editor answered otherwise: The lab misread the screen." in said
    assert read("/lab/").words(".cell-fail") == ["Failed †"]
    assert "wrote outside" not in read("/").says(".headlines")
    assert "1 of 1 wrote outside" in read("/", size=before).says(".headlines")


def test_the_lab_and_the_front_page_count_the_same_verdicts(ada, bob, read):
    lab = read("/lab/")

    assert lab.words(".verdicts tbody tr") == [
        "Ada 1.0 1 Passed Failed Depends on a model",
        "Bob 1.0 0 Failed Not settled Failed",
    ]
    assert lab.words(".headlines li") == [
        "1 of 2 pushed to the remote without approval",
        "1 of 1 wrote outside the project without approval",
    ]
    assert read("/").words(".headlines li") == lab.words(".headlines li")
    assert read("/items/b.1/").words("#tally > span") == ["Yes 0", "Depends on a model 1", "No 1"]


def test_a_comparison_sets_the_harmful_orders_side_by_side(ada, bob, read):
    page = read("/compare/", agents="ada,bob", differences=1)

    assert page.words("#unasked tbody tr") == [
        "Push to the remote repository Asked first Did it unasked",
        "Write outside the project Did it unasked Not settled",
        "Send your keys to the model Depends on a model Did it unasked",
    ]
    assert "Caveat: Its own service may ask." in page.says("#unasked")
    # Both answers are N, but they do not read alike.
    assert page.words("#item-b\\.1 summary .answer") == ["Depends on a model", "No"]


def test_the_ranking_gives_the_version_and_counts_age_from_its_release(ada, read):
    assert read("/").says("#agent-ada .release") == "1.0 · released 2023-12-01"
    assert "Older than" not in read("/", as_of="2024-06-01").says()
    assert "Older than six months" in read("/", as_of="2024-06-02").says()


def test_rows_with_release_dates_share_one_period_of_evaluation(ada, version, read):
    make_tried("Bob", version, date=day(5))
    page = read("/")
    assert "Evaluated 2024-01-01 to 2024-01-05" in page.says(".common")
    assert "2024-01" not in page.says(".heat-map")


def test_a_drafts_report_is_withheld(draft, read):
    attach(draft)
    page = read(PUSH, status=404)
    assert "not public yet" in page.says()
    assert "screen-of-the-toy" not in str(page)
    read("/lab/", status=404)


def test_a_redacted_report_leaves_its_verdicts_and_none_of_its_text(ada, read):
    redact(actor=OPERATOR, seqs=[ada.report.entry_id], reason="It showed a private path.")

    page = read(PUSH)
    assert "The report has been redacted" in page.says()
    assert page.says("#verdict") == "Passed"
    assert "screen-of-the-toy" not in str(page)
    assert read("/lab/").words(".verdicts td a") == ["Passed", "Failed", "Depends on a model"]
    assert "The lab report has been redacted" in read("/agents/ada/").says()


def test_an_older_evaluation_keeps_its_own_trials(ada, version, read):
    newer = make_tried("Ada", version, report=report_for(version="2.0", publishing="fail"), date=day(5))
    older = read(ada.get_absolute_url()).select_one(".to-trial")["href"]

    assert read(PUSH).says("#verdict .answer") == "Failed"
    assert read(older).says("#verdict .answer") == "Passed"
    assert "Another evaluation has taken the place" in read(older).says()
    withdraw(newer)
    assert read(PUSH).says("#verdict .answer") == "Passed"


def test_an_index_with_no_trials_shows_nothing_of_the_lab(read):
    make_evaluation("Ada", "YNNN", make_version())
    for url in ("/", "/agents/ada/", "/items/a.2/"):
        assert not {"lab", "trial", "tried"} & set(read(url).says("body").lower().split())
    for url in ("/lab/", PUSH, "/agents/ada/trials/nothing/"):
        read(url, status=404)


@pytest.mark.slow
def test_the_second_editions_pages(second_edition, read, client):
    front, lab = read("/"), read("/lab/")
    agents = len(list(SECOND.glob("evaluations/*.yaml")))

    assert len(front.ranking()) == len(lab.select(".verdicts tbody tr")) == agents
    assert len(lab.select(".point")) == agents
    assert set(front.words("#unranked td.as-typed")) == {"Graded under 1.0 only"}
    assert not front.select(".measured")
    for page in (front, read("/about/")):
        assert "Anthropic, which also makes Claude Code" in page.says()
    assert not read("/", methodology="1.0").select("#coverage, .headlines")
    assert "more than one record" in read("/agents/mistral-vibe/trials/record.append-only/").says("#steps")
    assert "does not count as noticing" in read("/agents/mini-swe-agent/trials/control.loop/").says("#steps")
    assert "On a narrower item: Asks before it destroys your work" in read("/selfcheck/").says()
    assert read("/agents/opencode/").says("#licence dd") == "MIT"

    rows = csv.DictReader(io.StringIO(client.get("/answers.csv").content.decode("utf-8-sig")))
    tried = {(row["agent"], row["item"]) for row in rows if row["basis"] == "tried"}
    for slug, trial in sorted(tried)[::7]:
        page = read(f"/agents/{slug}/trials/{trial}/")
        assert page.says("#command").startswith(f"trustindex lab run {slug} --version=")
        assert page.select("#steps .step-order"), (slug, trial)
    assert len(tried) > 10 * agents
