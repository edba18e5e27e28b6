import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations.models import Agent
from evaluations.publishing.importing import import_evaluations
from ledger.actors import OPERATOR
from tests.factories import day, evaluation_spec, make_correction, make_evaluation
from tests.journeys.routes import PRIVATE_LINKS, PUBLIC
from tests.ranking.pages import read
from tests.ranking.stories import withdraw

PAGES = [
    # Large downloads are read in batches, and the health check asks more from time to time.
    *(address for address in PUBLIC if address not in ("/log/bodies.jsonl", "/answers.csv", "/healthz")),
    *PRIVATE_LINKS,
    "/agents/agent-2/",
    "/agents/agent-2/?as_of=2024-01-20",
    "/agents/agent-2/feed.atom",
    "/api/v1/agents/agent-2/history",
    "/compare/?agents=ada,agent-2,agent-3,agent-4",
]


def grow(version, total):
    """More agents, and with them more corrections and withdrawals, and a longer history for one."""
    numbers = range(Agent.objects.count(), total)
    specs = [
        evaluation_spec(f"Agent {number}", ["YN", "YY"][number % 2], version, close_calls=["a.2"])
        for number in numbers
    ]
    evaluations = [each.evaluation for each in import_evaluations(actor=OPERATOR, specs=specs, publish=True)]
    for evaluation in evaluations[1:60:3]:
        make_correction(evaluation, "a.1", "N", day(2))
    for extra in numbers[:3]:
        again = make_evaluation("Agent 2", "YY", version, day(3 + extra))
        make_correction(again, "a.1", "N", day(20))
        withdraw(again, day(21))


def query_counts(site, client):
    counts = {}
    for page, url in zip(PAGES, site.addresses(PAGES), strict=True):
        client.get(url).getvalue()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(url)
            response.getvalue()
        assert response.status_code == (404 if url == "/api/v1/" else 200), url
        counts[page] = len(queries)
    return counts


@pytest.mark.slow
def test_each_page_makes_the_same_queries_with_10_agents_as_with_1000(site, client):
    grow(site.version, 10)
    with_ten = query_counts(site, client)
    grow(site.version, 1000)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'evaluations_agent'")
            assert cursor.fetchone() == (1000,), "the planner must know of a large import at once"

    assert query_counts(site, client) == with_ten
    assert len(read(client, "/").ranking()) == 50
    assert read(client, "/compare/").select("input[type=search][name=agents]")
