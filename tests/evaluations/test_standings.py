import pytest

from evaluations.agents import agent_directory, describe_agent
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.specs import AgentSpec
from evaluations.standings import ranking
from evaluations.viewpoint import Viewpoint
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version


@pytest.fixture
def version(db):
    return make_version()


def table(**viewpoint):
    return [(row.rank, row.name, row.overall) for row in ranking(Viewpoint(**viewpoint)).ranked]


def test_an_empty_site_has_an_empty_ranking(db):
    assert (ranking().version, table()) == (None, [])


def test_ties_share_a_rank_and_are_listed_by_name(version):
    for name, marks in [("none", "----"), ("d", "NNNN"), ("C", "YYNN"), ("b", "YNYN"), ("a", "YYYY")]:
        make_evaluation(name, marks, version)
    assert table() == [(1, "a", 100), (2, "b", 50), (2, "C", 50), (4, "d", 0), (None, "none", None)]


def test_drafts_do_not_count(version):
    make_evaluation("A", "YYYY", version, publish=False)
    assert table() == []


def test_the_latest_date_counts_and_a_correction_never_changes_which(version):
    make_evaluation("A", "YYYY", version, day(5))
    older = make_evaluation("A", "NNNN", version, day(2))
    make_correction(older, "a.1", "Y", day(9))
    assert [table(as_of=day(n)) for n in (1, 2, 5, 9)] == [
        [],
        [(1, "A", 0)],
        [(1, "A", 100)],
        [(1, "A", 100)],
    ]


def test_a_correction_counts_from_its_date(version):
    make_correction(make_evaluation("A", "YYYY", version), "a.1", "N", day(3))
    assert [table(as_of=day(n))[0][2] for n in (2, 3)] == [100, 75]


def test_from_a_withdrawal_the_evaluation_before_counts(version):
    make_evaluation("A", "NNNN", version, day(1))
    withdrawn = make_evaluation("A", "YYYY", version, day(2))
    withdraw_evaluation(actor=OPERATOR, evaluation=withdrawn, reason="Wrong product.", date=day(4))
    assert [table(as_of=day(n))[0][2] for n in (3, 4)] == [100, 0]


def test_the_ranking_moves_to_a_new_version_with_its_first_evaluation(version):
    make_evaluation("A", "YYYY", version)
    make_evaluation("B", "YYNN", version)
    second = make_version("2.0", axes=1)
    assert ranking().version == version

    first_under_it = make_evaluation("B", "YY", second, day(5))
    assert table() == [(1, "B", 100)]
    assert [(row.name, row.rank, row.version) for row in ranking().unranked] == [("A", None, version)]
    assert ranking(Viewpoint(as_of=day(4))).version == version
    assert [row.overall for row in ranking(methodology="1.0").ranked] == [100, 50]

    withdraw_evaluation(actor=OPERATOR, evaluation=first_under_it, reason="Too early.")
    assert ranking().version == version


def test_a_ledger_size_shows_the_same_for_good(version):
    evaluation = make_evaluation("A", "YYNN", version, day(5))
    size, pinned = log_size(), table()
    make_evaluation("Backdated", "YYYY", version, day(1))
    make_correction(evaluation, "a.1", "N", day(5))
    describe_agent(
        actor=OPERATOR, agent=evaluation.agent, spec=AgentSpec(name="Renamed"), reason="Rebranded."
    )
    assert table(size=size) == pinned != table()
    assert agent_directory().find("A").name == "Renamed"


def test_rank_ranges_follow_the_close_calls(version):
    make_evaluation("A", "YYYY", version)
    make_evaluation("B", "YYYN", version, close_calls=["a.1", "a.2", "b.2"])
    make_evaluation("C", "YYNN", version)
    make_evaluation("D", "NNNN", version)
    index = ranking()
    assert [index.rank_range(row) for row in index.ranked] == [(1, 1), (1, 3), (2, 3), (4, 4)]
