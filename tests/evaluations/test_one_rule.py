"""Each rule gives the same answer wherever it is asked."""

import random

import pytest
from django.core.management import call_command
from django.urls import reverse

from evaluations.grading.inheriting import last_evaluation
from evaluations.latest import latest_first, latest_of
from evaluations.models import Correction, Score, Withdrawal
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.importing import import_evaluations
from evaluations.ranking.history import moves_of
from evaluations.standings import ranking
from evaluations.viewpoint import NOW
from ledger.actors import OPERATOR
from ledger.errors import Refused
from methodology.actions import draft_version, publish_version
from methodology.rules import EarlierIds, items_allowing_na
from tests.factories import day, evaluation_spec, make_evaluation, make_version, version_spec
from tests.grading.steps import finished, publish, row_of, save, seat_of, start, submit

pytestmark = pytest.mark.django_db


def withdraw(evaluation):
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="The wrong sheet.")


def test_an_unranked_agents_history_ends_at_the_score_that_the_ranking_lists(client):
    first, second, third = (make_version(label) for label in ("1.0", "2.0", "3.0"))
    make_evaluation("Ash", "YYYY", second, day(5))
    make_evaluation("Ash", "NNNN", first, day(10))
    make_evaluation("Birch", "YYNN", third, day(11))

    assert [standing.overall for standing in ranking().unranked] == [0]
    assert [move.overall for move in client.get("/agents/ash/").context["moves"]] == [100, 0]


def test_correcting_and_inheriting_take_the_evaluation_with_the_latest_date_under_any_version():
    first, second = make_version("1.0"), make_version("2.0")
    latest = make_evaluation("Ash", "NNNN", first, day(10))
    make_evaluation("Ash", "NNNY", second, day(5))
    withdraw(make_evaluation("Ash", "NNYY", second, day(12)))

    call_command("correct", "ash", "a.1", "Y", reason="We misread the source.")
    assert Correction.objects.get().evaluation == last_evaluation(latest.agent) == latest


@pytest.mark.parametrize("seed", range(3))
def test_the_ranking_the_history_and_both_forms_of_the_rule_choose_the_same_evaluation(seed):
    chance = random.Random(seed)
    versions = [make_version(label) for label in ("1.0", "2.0", "3.0")]
    make_evaluation("Birch", "YYNN", chance.choice(versions))
    for version, date in chance.sample([(version, day(n)) for version in versions for n in (1, 2)], 5):
        evaluation = make_evaluation("Ash", "YYYN", version, date)
        if chance.random() < 0.3 and ranking().find("ash").evaluation_id == evaluation.pk:
            withdraw(evaluation)
        own = NOW.not_withdrawn().filter(agent=evaluation.agent)
        records = [
            *Score.objects.filter(evaluation__agent=evaluation.agent),
            *Withdrawal.objects.all(),
        ]
        listed, in_force = ranking().find("ash"), moves_of(records)[-1].in_force
        assert (listed and listed.evaluation_id) == (in_force and in_force.evaluation_id)
        for preferred in [None, *versions] if own else []:
            assert latest_first(own, preferred)[0] == latest_of(list(own.order_by("entry")), preferred)


def test_a_mended_import_is_accepted_after_a_withdrawal_and_the_bad_one_stays_out():
    version = make_version()
    withdraw(make_evaluation("Ash", "NNNN", version, day(5)))

    def outcome(marks):
        specs = [evaluation_spec("Ash", marks, version, day(5))]
        return import_evaluations(actor=OPERATOR, specs=specs, publish=True)[0].outcome

    assert [outcome(marks) for marks in ("NNNN", "YYYN", "YYYN", "NNNN")] == [
        "unchanged",
        "published",
        "unchanged",
        "unchanged",
    ]
    assert ranking().find("ash").overall == 75
    with pytest.raises(Refused, match="use `correct`"):
        outcome("YYYY")


def test_na_is_allowed_where_an_item_says_when_or_everywhere_if_none_says():
    assert items_allowing_na({"a": "No shell.", "b": ""}) == {"a"}
    assert items_allowing_na({"a": "", "b": ""}) == {"a", "b"}


def test_an_na_that_an_import_accepted_is_accepted_from_its_grader_and_from_a_reader(client, grader):
    draft = draft_version(actor=OPERATOR, spec=version_spec())
    draft.item_set.update(not_applicable_when="")
    version = publish_version(actor=OPERATOR, version=draft)
    imported = make_evaluation("Alpha", "-YNN", version)
    assert 'value="NA"' in client.get(reverse("challenge", args=[imported.pk, "a.2"])).text

    heir = start(version, grader, from_last=True)
    seat = seat_of(heir, grader)
    client.force_login(grader)
    assert client.get(seat.get_absolute_url()).text.count('-value" value="NA"') == 4
    for key in version.scheme.items:
        save(seat, key, finished(row_of(seat, key).draft.value))
    submit(seat)
    assert publish(heir).scores.get().marks == "-YNN"


def test_a_title_is_offered_only_an_id_that_publishing_will_accept():
    renamed = [{"log": "Keeps a log", "ask": "Asks"}, {"log": "Keeps a full log", "ask": "Asks"}]
    assert EarlierIds(renamed).id_for("Keeps a log", taken=()) == "log"

    retired = EarlierIds([*renamed, {"ask": "Asks"}])
    assert retired.id_for("keeps a FULL log", taken=()) == "log"
    assert retired.id_for("Keeps a log", taken=()) == "keeps-a-log"
    assert retired.id_for("Log", taken=()) == "log-2"
    assert retired.id_for("Asks", taken={"ask"}) == "asks"
    assert retired.is_reused("log", "Keeps a log")
    assert not retired.is_reused("ask", "Asks first")
