import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from selfcheck.quiz.comparison import MAX_NAMED
from selfcheck.quiz.questions import wording_digest
from tests.factories import make_correction, make_evaluation, make_version
from tests.selfcheck.quiz import ITEMS, publish_quiz

URL = "/selfcheck/"


def test_the_starter_edition_serves_twelve_fieldsets_and_says_who_labelled_the_agents(client, starter):
    text = client.get(URL).text
    assert text.count("<fieldset") == 12
    assert text.count('type="radio"') == 36
    assert "model-labelled: 10 of 10" in text


def test_the_page_can_connect_nowhere_and_sets_no_cookie(client, version):
    for response in (client.get(URL), client.get(URL)):
        policy = response["Content-Security-Policy"].split("; ")
        assert {"connect-src 'none'", "form-action 'none'", "default-src 'self'"} <= set(policy)
        assert not response.cookies
        assert "sets no cookie" in response.text


def test_a_methodology_with_no_questions_says_so(client, version):
    make_version("2.0", axes=3)
    text = client.get(URL).text
    assert "Methodology 2.0 has no self-check questions" in text
    assert "<fieldset" not in text


def test_an_empty_site_says_so(client, db):
    assert "No methodology has been published yet" in client.get(URL).text


def test_the_digest_of_a_wording_is_fixed_and_ignores_spacing():
    assert wording_digest("abc") == wording_digest(" abc\n") == "ba7816bf"


def test_the_comparison_counts_answers_in_force_and_leaves_out_drafts(client, version):
    make_evaluation("Able", "YYY-NN", version, provenance="model-labelled")
    make_correction(make_evaluation("Baker", "NNNYNN", version), "a.1", "Y")
    make_evaluation("Draft", "YYYYYY", version, publish=False)
    response = client.get(URL)
    counts = [(tally.yes, tally.applicable) for _, tally in response.context["item_rows"]]
    assert counts == [(2, 2), (1, 2), (1, 2), (1, 1), (0, 2), (0, 2)]
    assert response.context["script_data"]["agentsByYes"] == [0, 0, 1, 1, 0, 0, 0]
    assert "model-labelled: 1 of 2" in response.text
    assert response.text.count(">model-labelled<") == 1
    assert "Draft" not in response.text


def test_agents_that_people_graded_are_not_called_model_labelled(client, version):
    make_evaluation("Able", "YYYYNN", version)
    assert "model-labelled" not in client.get(URL).text.partition("<main")[2]


def test_an_item_that_no_agent_was_graded_on_is_not_counted_against_them(client, version):
    make_evaluation("Able", "YYYYNN", version)
    publish_quiz("2.0", items=[*ITEMS, "d.1"], axes=4)
    response = client.get(URL)
    assert response.text.count("Not graded yet") == 1
    assert "come from methodology 1.0" in response.text
    assert response.context["script_data"]["agentsByYes"] is None


def test_more_agents_add_neither_queries_nor_bulk(client, version):
    def measure(numbers):
        for number in numbers:
            make_evaluation(f"Agent {number:02}", "YNYNYN", version)
        with CaptureQueriesContext(connection) as queries:
            size = len(client.get(URL).content)
        return len(queries), size

    few_queries, few_size = measure(range(MAX_NAMED + 1))
    many_queries, many_size = measure(range(MAX_NAMED + 1, 3 * MAX_NAMED))
    assert many_queries == few_queries
    assert many_size == pytest.approx(few_size, abs=50)


def test_a_methodologys_text_stays_text(client, db):
    hostile = "</script><img src=x>"
    make_version(selfcheck=[{"item": "a.1", "question": hostile, "advice": hostile}])
    assert "<img src=x>" not in client.get(URL).text
