import datetime
from unittest import mock

import pytest

from evaluations.drafts import abandon_evaluation, start_evaluation
from evaluations.models import Answer, Correction, Evaluation, Score
from evaluations.publishing.actions import correct_evaluation, publish_evaluation, withdraw_evaluation
from evaluations.specs import ChangeSpec, SubjectSpec
from evaluations.viewpoint import NOW, Viewpoint
from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version


@pytest.fixture
def evaluation(db):
    return make_evaluation("Agent", "YYN-", make_version(), day(5))


def test_publishing_records_the_facts_that_decide_the_score(evaluation):
    assert evaluation.entry.facts == {
        "evaluation": evaluation.pk,
        "agent": "agent",
        "methodology": "1.0",
        "date": "2024-01-05",
        "answers": {"a.1": "Y", "a.2": "Y", "b.1": "N", "b.2": "NA"},
    }
    size = log_size()
    publish_evaluation(actor=OPERATOR, evaluation=evaluation)
    assert (log_size(), Score.objects.get().overall) == (size, 50)


def test_an_unanswered_or_abandoned_draft_cannot_be_published(evaluation):
    draft = start_evaluation(
        actor=OPERATOR, agent=evaluation.agent, version=evaluation.version, subject=SubjectSpec()
    )
    assert draft.started.facts["evaluation"] == draft.pk
    with pytest.raises(Refused, match="no settled answer: 4"):
        publish_evaluation(actor=OPERATOR, evaluation=draft)
    abandon_evaluation(actor=OPERATOR, evaluation=draft, reason="The product was shut down.")
    with pytest.raises(Refused, match="abandoned"):
        publish_evaluation(actor=OPERATOR, evaluation=draft)


def test_a_correction_adds_a_score_and_overwrites_nothing(evaluation):
    correction = make_correction(evaluation, "Item b1", "yes", day(6), evidence=["https://example.org/proof"])
    assert correction.entry.facts == {
        "evaluation": evaluation.pk,
        "date": "2024-01-06",
        "changes": {"b.1": {"from": "N", "to": "Y"}},
    }
    assert (correction.score.previous.overall, correction.score.overall) == (50, 100)
    assert NOW.answers().get(item__key="b.1").evidence == [
        {"url": "https://example.org/proof", "archived": ""}
    ]
    assert Viewpoint(as_of=day(5)).answers().get(item__key="b.1").value == "N"


def test_a_note_can_change_alone_and_goes_when_its_answer_does(evaluation):
    correction = make_correction(evaluation, "a.1", None, note="See the manual.")
    assert correction.entry.facts["changes"] == {}
    assert NOW.answers().values_list("value", "note").get(item__key="a.1") == ("Y", "See the manual.")
    make_correction(evaluation, "a.1", "N")
    assert NOW.answers().values_list("value", "note").get(item__key="a.1") == ("N", "")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"answer": "Y"}, "change nothing"),
        ({"reason": "  "}, "Give a reason"),
        ({"date": day(6)}, "before 2024-01-07"),
        ({"date": datetime.date(2999, 1, 1)}, "future"),
        ({"item": "a.9"}, "No item"),
        ({"evidence": ["javascript:alert(1)"]}, "not a link"),
    ],
)
def test_a_refused_correction_leaves_nothing(evaluation, change, cause):
    make_correction(evaluation, "b.1", "Y", day(7))
    size = log_size()
    with pytest.raises(Refused, match=cause):
        make_correction(evaluation, **{"item": "a.1", "answer": "N", **change})
    assert (log_size(), Correction.objects.count()) == (size, 1)


def test_na_is_refused_where_the_item_does_not_allow_it(starter):
    with pytest.raises(Refused, match="does not allow N/A"):
        make_correction(Evaluation.objects.first(), "record.actions", "NA")


def test_a_failure_after_the_append_takes_the_entry_back(evaluation):
    size = log_size()
    with mock.patch.object(Score, "save", side_effect=RuntimeError), pytest.raises(RuntimeError):
        make_correction(evaluation, "a.1", "N")
    assert (log_size(), Correction.objects.count()) == (size, 0)


def test_a_withdrawal_is_final(evaluation):
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Wrong product.")
    with pytest.raises(Refused, match="final"):
        make_correction(evaluation, "a.1", "N")
    with pytest.raises(Refused, match="final"):
        withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Again.")


def test_only_editors_decide_scores(evaluation, grader):
    common = {"actor": actor_for(grader), "evaluation": evaluation}
    with pytest.raises(NotAllowed):
        publish_evaluation(**common)
    with pytest.raises(NotAllowed):
        correct_evaluation(**common, changes=[ChangeSpec(item="a.1", answer="N")], reason="Mine.")
    with pytest.raises(NotAllowed):
        withdraw_evaluation(**common, reason="Mine.")


@pytest.mark.parametrize("model", [Evaluation, Answer, Score, Correction])
def test_published_rows_refuse_to_change(evaluation, model):
    make_correction(evaluation, "a.1", "N")
    for change in (model.objects.first().save, model.objects.first().delete, model.objects.all().delete):
        with pytest.raises(Refused, match="never changes"):
            change()
