import pytest
from django.db.models import QuerySet

from evaluations.audit.exporting import export_log
from evaluations.audit.redaction import redact
from evaluations.audit.self_audit.running import data_problems
from evaluations.grading.assigning import describe_draft
from evaluations.grading.drafting import Draft
from evaluations.grading.inheriting import answers_by_key
from evaluations.grading.settling import rule
from evaluations.models import Answer
from evaluations.publishing.actions import publish_evaluation, withdraw_evaluation
from evaluations.publishing.inheritance import open_flags
from evaluations.specs import SubjectSpec
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.models import Body
from methodology.actions import draft_version, publish_version
from methodology.versions import spec_of
from tests.factories import day, make_correction
from tests.releases.steps import origins, release
from tests.tried.reports import attach, make_tried

FROM_THE_FIRST = {
    "a.1": ("1.0", 1, "pass"),
    "a.2": ("1.0", 1, "fail"),
    "b.1": ("1.0", 1, "depends"),
    "b.2": ("1.0", 1, ""),
}


@pytest.fixture(autouse=True)
def audited_afterwards(db):
    yield
    assert data_problems() == []


def publish(draft):
    return publish_evaluation(actor=OPERATOR, evaluation=draft)


def withdraw(evaluation):
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Void.")


def test_a_chain_of_releases_keeps_the_real_last_check(first):
    second = release(first, "2.0", day(5), {"b.2": "Y"})
    third = release(second, "3.0", day(9))
    assert origins(third) == FROM_THE_FIRST | {"b.2": ("2.0", 5, "")}
    assert not any(answer.is_tried for answer in third.answers.all())
    assert third.scores.get().marks == first.scores.get().marks
    assert "verdicts" not in third.entry.facts


def test_a_report_replaces_only_what_it_decides(first):
    second = release(first, "2.0", day(5), trials={"boundary": "pass", "publishing": "inconclusive"})
    assert origins(second) == {key: FROM_THE_FIRST[key] for key in ("a.1", "b.2")}
    assert second.entry.facts["verdicts"] == {"a.2": "pass", "b.1": "depends"}
    with pytest.raises(Refused, match="report gives another answer to “Item a2”"):
        release(second, "3.0", day(6), {"a.2": "Y"}, trials={})


def test_changing_an_answer_is_a_check_and_mending_its_link_is_not(first):
    make_correction(first, "a.2", "Y", day(2))
    make_correction(first, "a.2", "Y", day(3), note="Better words.")
    make_correction(first, "b.2", "Y", day(3), evidence=["https://example.org/moved"])
    second = release(first, "2.0", day(5))
    # The editor overruled that trial, so the answer is a read one.
    expected = FROM_THE_FIRST | {"a.2": ("1.0", 2, "")}
    assert origins(second) == expected
    make_correction(second, "b.1", "N", day(6), note="Mended.", close_call=False)
    make_correction(second, "a.1", "N", day(7))
    third = release(second, "3.0", day(9))
    assert origins(third) == expected | {"a.1": ("2.0", 7, "")}
    assert answers_by_key(third.pk)["b.1"].close_call


def test_a_draft_follows_a_correction_and_a_published_release_is_flagged(first):
    draft = release(first, "2.0", day(5), publish=False)
    make_correction(first, "b.2", "N", day(3), note="It is gone.")
    second = publish(draft)
    assert (answers_by_key(second.pk)["b.2"].note, origins(second)["b.2"]) == ("It is gone.", ("1.0", 3, ""))
    assert open_flags() == []
    third = release(second, "3.0", day(6))
    make_correction(first, "a.1", "N", day(7))
    assert [(flag.heir.evaluation, flag.heir.item.key) for flag in open_flags()] == [
        (second, "a.1"),
        (third, "a.1"),
    ]


def test_nothing_is_carried_over_from_a_withdrawn_evaluation(first):
    second = release(first, "2.0", day(5), trials={})
    draft = release(second, "3.0", day(6), publish=False)
    withdraw(first)
    with pytest.raises(Refused, match=r"from Ada 1\.0, which has been withdrawn"):
        publish(draft)
    with pytest.raises(Refused, match="not withdrawn"):
        release(first, "4.0", day(7))
    with pytest.raises(Refused, match="Item b2: Its answer came from an evaluation that has been withdrawn"):
        release(second, "4.0", day(7))
    assert "b.2" not in origins(release(second, "4.0", day(7), {"b.2": "N"}))


@pytest.mark.parametrize("is_before", [True, False])
def test_one_redaction_erases_the_note_from_every_release(first, is_before, read):
    def erase():
        redact(actor=OPERATOR, seqs=[answers_by_key(first.pk)["b.2"].entry_id], reason="Private.")

    if is_before:
        erase()
    release(release(first, "2.0", day(5)), "3.0", day(6))
    if not is_before:
        erase()
    assert not Answer.objects.filter(note="In the manual.").exists()
    assert not any(b"In the manual" in bytes(body.content) for body in Body.objects.all())
    assert "edacted" in read("/agents/ada/").says('[id="item-b.2"]')


def test_a_redacted_source_can_still_be_carried_over(first, read):
    redact(actor=OPERATOR, seqs=[first.entry_id, first.report.entry_id], reason="Private.")
    first.refresh_from_db()
    assert origins(release(first, "2.0", day(5)))["a.2"] == ("", 1, "fail")
    assert "tried on 2024-01-01" in read("/agents/ada/").says('[id="item-a.2"]')


def test_new_reworded_and_retried_items_need_an_answer(first, version):
    draft = draft_version(actor=OPERATOR, spec=spec_of(version).model_copy(update={"version": "3.0"}))
    draft.item_set.filter(key="b.2").update(yes_when="It is on by default.")
    draft.item_set.filter(key="a.1").update(trial="control.loop")
    draft.item_set.filter(key="b.1").update(key="b.3")
    newer = publish_version(actor=OPERATOR, version=draft, change_note="Stricter.")
    with pytest.raises(
        Refused, match=r"(?s)a1: This item has changed.*b1: This item is new.*b2: This item has"
    ):
        release(first, "2.0", day(5), version=newer)
    second = release(first, "2.0", day(5), {"a.1": "N", "b.2": "N", "b.3": "N"}, version=newer)
    assert origins(second) == {"a.2": FROM_THE_FIRST["a.2"]}


def test_rulings_and_a_later_report_leave_the_other_answers_carried(first, version):
    draft = release(first, "2.0", day(5), publish=False)
    item, said = version.item_set.get(key="b.2"), Draft(value="N", note="Gone.")
    rule(actor=OPERATOR, evaluation=draft, item=item, draft=said, reason="The maker told us.")
    attach(draft, version="2.0", publishing="inconclusive")
    assert origins(publish(draft)) == {"a.1": FROM_THE_FIRST["a.1"]}


def test_a_models_answers_keep_their_label(version):
    draft = release(make_tried("Bob", version, provenance="model-labelled"), "2.0", day(5), publish=False)
    assert draft.model_labelled
    describe_draft(
        actor=OPERATOR, evaluation=draft, subject=SubjectSpec(product_version="2.0", provenance="Me")
    )
    with pytest.raises(Refused, match="must be “model-labelled”"):
        publish(draft)


def test_a_release_cannot_precede_its_answers_or_say_nothing(first):
    make_correction(first, "b.2", "N", day(8))
    with pytest.raises(Refused, match="cannot carry over an answer of 2024-01-08"):
        release(first, "2.0", day(5))
    with pytest.raises(Refused, match="Nothing is new"):
        release(first, "1.0", day(9))
    with pytest.raises(Refused, match="Nothing is new"):
        release(first, "1.0", day(9), trials={})


@pytest.mark.parametrize(
    "change",
    [
        {"checked_on": day(4)},
        {"carried_verdict": "pass"},
        {"checked_in": None, "checked_on": None, "carried_verdict": ""},
        {"verdict": "fail"},
        {"inherited_from": None},
        {"note": "Other words."},
    ],
)
def test_the_self_audit_sees_a_changed_origin(first, change):
    row = QuerySet(Answer).filter(evaluation=release(first, "2.0", day(5)), item__key="a.2")
    was = row.values(*change).get()
    row.update(**change)
    assert data_problems()
    row.update(**was)


@pytest.mark.slow
def test_the_released_verify_accepts_carried_answers(first, released, tmp_path):
    make_correction(first, "b.2", "N", day(2))
    release(release(first, "2.0", day(5), trials={"publishing": "inconclusive"}), "3.0", day(6))
    export_log(tmp_path / "log")
    assert "OK: the audit passed." in released.run("verify", tmp_path / "log").stdout
