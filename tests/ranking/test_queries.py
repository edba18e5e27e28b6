import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations.importing import import_evaluations
from evaluations.models import Evaluation
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, evaluation_spec, make_correction, make_evaluation, make_version
from tests.ranking.stories import withdraw


def grow(version, numbers):
    """More agents, and with them more corrections and withdrawals, and a longer history for the first."""
    specs = [
        evaluation_spec(f"Agent {number}", "YNYN"[number % 2 :].ljust(4, "Y"), version, close_calls=["a.2"])
        for number in numbers
    ]
    evaluations = [each.evaluation for each in import_evaluations(actor=OPERATOR, specs=specs, publish=True)]
    for evaluation in evaluations[1:60:3]:
        make_correction(evaluation, "a.1", "NA", day(2))
    for extra in numbers[:3]:
        again = make_evaluation("Agent 0", "YYYY", version, day(3 + extra))
        make_correction(again, "a.1", "N", day(20))
        withdraw(again, day(21))


def query_counts(client):
    first = Evaluation.objects.earliest("pk")
    counts = {}
    for url in (
        "/",
        "/?as_of=2024-01-01",
        "/?q=agent&requires=b.2&sort=axis.b&w.a=3",
        "/agents/agent-0/",
        "/agents/agent-0/?as_of=2024-01-20",
        first.get_absolute_url(),
        "/axes/a/",
        "/items/a.1/",
        "/compare/?agents=agent-0,agent-1,agent-2,agent-3",
        "/corrections/",
        "/about/",
        "/sitemap.xml",
        "/?size={size}",
    ):
        address = url.format(size=log_size())
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts[url] = len(queries)
    return counts


@pytest.mark.slow
def test_each_page_makes_the_same_queries_with_10_agents_as_with_1000(client, read):
    version = make_version()
    grow(version, range(10))
    with_ten = query_counts(client)
    grow(version, range(10, 1000))

    assert query_counts(client) == with_ten
    assert len(read("/").ranking()) == 50
    assert read("/compare/").select("input[type=search][name=agents]")
