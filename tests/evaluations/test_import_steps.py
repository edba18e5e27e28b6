"""An import is checked and planned with no lock, and must still be right when it gets the lock."""

import json

import pytest
import rfc8785
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations.agents import TakenNames
from evaluations.models import Agent, Answer, Evaluation
from evaluations.publishing.import_checking import Checker
from evaluations.publishing.import_plan import ImportPlan
from evaluations.publishing.importing import carry_out, import_evaluations
from evaluations.specs import AgentSpec, CheckSpec
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.models import Entry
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


def test_a_draft_that_changed_with_no_entry_is_not_published_as_if_it_had_not(version):
    draft = make_evaluation("Draft", "YYYY", version, publish=False)
    plan = plan_of(evaluation_spec("Draft", "YYYY", version))
    draft.answers.update(value="N")
    with pytest.raises(Refused, match="has different answers"):
        carry_out(OPERATOR, plan)


def test_the_same_import_between_two_reads_of_a_plan_is_no_clash(version, monkeypatch):
    def after_another_import():
        monkeypatch.undo()
        make_evaluation("Same", "YYNN", version)
        return TakenNames()

    monkeypatch.setattr("evaluations.publishing.import_plan.TakenNames", after_another_import)
    assert [each.outcome for each in plan_of(evaluation_spec("Same", "YYNN", version)).results] == [
        "unchanged"
    ]


def test_a_new_evaluation_or_entry_makes_sqlite_read_no_whole_table(db):
    """It looks in each table that may name the new row."""
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL does not look.")
    for model in (Evaluation, Entry):
        for link in model._meta.get_fields(include_hidden=True):
            if link.auto_created and not link.concrete:
                assert "SCAN" not in link.related_model._base_manager.filter(**{link.field.name: 1}).explain()
