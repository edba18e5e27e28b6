"""An import is checked and planned with no lock, and must still be right when it gets the lock."""

import json

import pytest
import rfc8785
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations.models import Agent, Answer, Evaluation
from evaluations.publishing.import_checking import Checker
from evaluations.publishing.import_plan import ImportPlan
from evaluations.publishing.importing import carry_out, import_evaluations
from evaluations.specs import AgentSpec, CheckSpec
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size
from tests.factories import day, evaluation_spec, make_evaluation, make_version


@pytest.fixture
def version(db):
    return make_version()


def plan_of(*specs):
    return ImportPlan(list(map(Checker(OPERATOR).checked, specs)), publish=True)


def test_checking_and_planning_only_read(version):
    make_evaluation("Draft", "YYYY", version, publish=False)
    specs = [evaluation_spec(name, "YYYY", version) for name in ("Draft", "New")]
    with CaptureQueriesContext(connection) as queries:
        plan = plan_of(*specs)
    assert [(each.outcome, each.new_agent) for each in plan.results] == [
        ("published", False),
        ("published", True),
    ]
    assert all(query["sql"].startswith("SELECT") and "lock" not in query["sql"] for query in queries)


def test_what_another_writer_added_meanwhile_is_not_added_twice(version):
    plan = plan_of(*(evaluation_spec(name, "YYNN", version) for name in ("Same", "Later", "New")))
    make_evaluation("Same", "YYNN", version)
    make_evaluation("Later", "NNNN", version, day(2))
    assert [(each.outcome, each.new_agent) for each in carry_out(OPERATOR, plan)] == [
        ("unchanged", False),
        ("published", False),
        ("published", True),
    ]
    assert (Agent.objects.count(), Evaluation.objects.count()) == (3, 4)


def test_other_answers_that_came_meanwhile_refuse_the_whole_import(version):
    plan = plan_of(*(evaluation_spec(name, "YYNN", version) for name in ("New", "Rival")))
    make_evaluation("Rival", "NNNN", version)
    size = log_size()
    with pytest.raises(Refused, match=r"Rival: .* has different answers"):
        carry_out(OPERATOR, plan)
    assert (log_size(), Agent.objects.count()) == (size, 1)


def test_an_evaluation_sees_those_before_it_in_the_same_import(version):
    first = evaluation_spec("Aider", "YYNN", version)
    noted = [CheckSpec(item="a.1", answer="Y", note="Seen."), *first.checks[1:]]
    licensed = {"agent": AgentSpec(name="aider", licence="MIT"), "date": day(2)}
    specs = [first, first.model_copy(update={"checks": noted}), first.model_copy(update=licensed)]
    results = import_evaluations(
        actor=OPERATOR, specs=[*specs, first.model_copy(update={"date": None})], publish=True
    )
    assert [(each.outcome, each.notes_left_out, each.evaluation.date) for each in results] == [
        ("published", False, day(1)),
        ("unchanged", True, day(1)),
        ("published", False, day(2)),
        ("unchanged", False, day(2)),
    ]
    assert Agent.objects.get().licence == "MIT"


def test_agents_that_share_a_check_get_bodies_that_differ_only_in_their_salts(version):
    first = evaluation_spec("Ash", "YYNN", version)
    second = first.model_copy(update={"agent": AgentSpec(name="Birch")})
    import_evaluations(actor=OPERATOR, specs=[first, second], publish=True)
    stored = Answer.objects.filter(item__key="a.1").values_list("entry__body__content", flat=True)
    ash, birch = bodies = [json.loads(bytes(content)) for content in stored]
    assert list(map(rfc8785.dumps, bodies)) == list(map(bytes, stored))
    assert [key for key in ash if ash[key] != birch[key]] == ["salt"]
