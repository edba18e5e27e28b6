import datetime
import json
from unittest import mock

from django.core.management import call_command

from evaluations.models import Answer
from evaluations.starter import load_starter_edition
from tests.evaluations.first_edition import expected_scores, score_rows


def test_the_starter_gives_exactly_the_expected_scores_whatever_the_clock_says(db):
    with mock.patch(
        "django.utils.timezone.now", return_value=datetime.datetime(2001, 1, 1, tzinfo=datetime.UTC)
    ):
        load_starter_edition()
    agents = json.loads(call_command("scores", "--json"))["agents"]
    assert score_rows(agents) == expected_scores()
    assert [agent["rank"] for agent in agents] == [1, 2, 3, 4, 5, 5, 7, 7, 9, 10]
    assert {agent["provenance"] for agent in agents} == {"model-labelled"}
    assert Answer.objects.filter(close_call=True).count() == 55
