import pytest
from django.urls import reverse

from evaluations.grading.drafting import Draft
from evaluations.grading.precedents import precedents_for
from evaluations.models import Evaluation
from evaluations.publishing.actions import withdraw_evaluation
from ledger.actors import OPERATOR
from ledger.errors import Refused
from methodology.actions import draft_version, publish_version
from tests.factories import day, make_correction, make_evaluation, version_spec
from tests.grading.steps import finished, grade, overview_url, publish, row_of, save, seat_of, start, submit


def test_inherited_answers_must_be_confirmed_and_remember_their_source(settled, version, grader):
    publish(settled)
    heir = start(version, grader, from_last=True, product_version="2")
    seat = seat_of(heir, grader)
    assert row_of(seat, "a.1").draft == finished("Y", confirmed=False)
    with pytest.raises(Refused, match="Unfinished items: 4"):
        submit(seat)
    grade(heir, grader, "YNN-")
    assert {a.item.key for a in heir.answers.filter(inherited_from=settled)} == {"a.1", "b.1", "b.2"}


def test_a_new_methodology_carries_forward_only_unchanged_items(client, settled, editor, grader):
    publish(settled)
    reworded = draft_version(actor=OPERATOR, spec=version_spec("2.0", items_per_axis=3))
    reworded.item_set.filter(key="a.2").update(yes_when="It is on by default.")
    publish_version(actor=OPERATOR, version=reworded, change_note="Stricter.")
    client.force_login(editor)
    assert "1 agent has not been graded under methodology 2.0" in client.get("/admin/").text
    form = {"agents": [settled.agent_id], "grader": grader.pk}
    assert "has not been graded" not in client.post(reverse("desk_carry_forward"), form, follow=True).text
    seat = seat_of(Evaluation.objects.get(version=reworded), grader)
    assert {check.item.key for check in seat.checks.all()} == {"a.1", "b.1", "b.2"}
    assert row_of(seat, "a.2").reworded
    assert row_of(seat, "a.2").draft == row_of(seat, "a.3").draft == Draft()


def test_an_inherited_answer_is_flagged_when_its_source_is_corrected(client, settled, version, editor):
    make_correction(publish(settled), "a.2", "N", note="Before the heir began.")
    heir = start(version, editor, from_last=True)
    seat = seat_of(heir, editor)
    make_correction(settled, "a.1", "N", reason="It was off by default.")
    assert [key for key in version.scheme.items if row_of(seat, key).corrected] == ["a.1"]
    client.force_login(editor)
    assert "It was off by default." in client.get(seat.get_absolute_url()).text
    save(seat, "a.2", finished("N"))
    grade(heir, editor, "YNN-")
    assert [d.case.item.key for d in client.get(overview_url(heir)).context["corrected"]] == ["a.1"]


def test_precedents_are_other_agents_latest_published_answers(seat, version):
    make_evaluation("Alpha", "YYYY", version)
    make_evaluation("Draft", "YYYY", version, publish=False)
    withdraw_evaluation(actor=OPERATOR, evaluation=make_evaluation("Gone", "YYYY", version), reason="Void.")
    make_evaluation("Regraded", "YYYY", version)
    make_evaluation("Regraded", "-YYY", version, day(2))
    make_evaluation("Close", "NYYY", version, close_calls=["a.1"])
    make_correction(make_evaluation("Corrected", "YYYY", version), "a.1", "N")
    for name in ("One", "Two"):
        make_evaluation(name, "NYYY", version)
    found = precedents_for(seat.evaluation)["a.1"]
    assert found.counts == {"N": 4, "NA": 1}
    assert [answer.evaluation.agent.name for answer, _same in found.examples] == [
        "Regraded",
        "Close",
        "Two",
        "One",
    ]
