import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from evaluations.audit.redaction import redact
from evaluations.audit.self_audit.running import data_problems
from evaluations.grading.against import reasons_against
from evaluations.grading.agreement import agreement_of
from evaluations.grading.assigning import carry_forward, describe_draft
from evaluations.grading.attaching import attach_report
from evaluations.grading.drafting import Draft
from evaluations.grading.progress import progress_of
from evaluations.grading.settling import cases_of
from evaluations.grading.worksheet import worksheet_of
from evaluations.models import Evaluation
from evaluations.sheets.grading_sheet import sheet_rows
from evaluations.specs import SubjectSpec
from evaluations.viewpoint import NOW, Viewpoint
from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.grading.steps import (
    finished,
    grade,
    make_ruling,
    overview_url,
    publish,
    save,
    seat_of,
    settled_marks,
    start,
    submit,
)
from tests.tried.reports import attach, edited, flatter, make_tried, make_tried_version, report_for


def answer_the_rest(evaluation, user, value="Y"):
    seat = seat_of(evaluation, user)
    for row in worksheet_of(seat).rows:
        save(seat, row.item.key, finished(value))
    submit(seat)


def bases(evaluation):
    """A letter for each answer in force: tried, read, or against its trial."""
    answers = evaluation.answers.filter(replacement=None).order_by("item__key")
    return "".join("a" if answer.against_trial else answer.basis[0] for answer in answers)


def post_report(client, evaluation, content, replaces=""):
    data = {"file": SimpleUploadedFile("report.json", content), "replaces": replaces}
    return client.post(reverse("desk_attach_report", args=[evaluation.pk]), data)


def test_verdicts_fill_their_items_and_graders_answer_the_rest(version, grader, other_grader):
    draft = start(version, grader, other_grader, name="Ada")
    attach(draft, boundary="inconclusive")
    seat = seat_of(draft, grader)
    assert [row.item.key for row in worksheet_of(seat).rows] == ["a.2", "b.2"]
    assert [row[1] for row in sheet_rows(seat)[1:]] == ["a.2", "b.2"]
    assert [progress.total for progress in progress_of(draft.assignments.all())] == [2, 2]
    for user in (grader, other_grader):
        answer_the_rest(draft, user)
    publish(draft)
    assert (settled_marks(draft), bases(draft), agreement_of(draft).total) == ("YYNY", "trtr", 2)
    assert (draft.product_version, str(draft.released)) == ("1.0", "2023-12-01")
    assert data_problems() == []


def test_a_later_report_overrides_checks_and_earlier_rulings(version, grader, other_grader):
    draft = start(version, grader, other_grader, name="Ada")
    grade(draft, grader, "NYYY")
    grade(draft, other_grader, "NNYY")
    make_ruling(draft, "a.2", "Y")
    attach(draft)
    publish(draft)
    assert (settled_marks(draft), bases(draft), agreement_of(draft).total) == ("YNNY", "tttr", 1)
    assert data_problems() == []


def test_an_item_that_a_new_report_leaves_open_takes_no_unsubmitted_draft(draft, grader, editor, client):
    save(seat_of(draft, grader), "a.2", finished("Y", note="Half thought."))
    attach(draft)
    answer_the_rest(draft, grader)
    attach(draft, boundary="inconclusive")
    assert settled_marks(draft) == ""
    client.force_login(editor)
    page = client.get(reverse("desk_disagreements", args=[draft.pk])).text
    assert "Item a2" in page
    assert "Half thought." not in page
    make_ruling(draft, "a.2", "N")
    assert bases(publish(draft)) == "trtr"
    assert data_problems() == []


def test_an_imported_draft_takes_a_report_but_none_that_would_leave_a_gap(version):
    draft = make_evaluation("Ada", "NYYY", version, publish=False)
    attach(draft)
    with pytest.raises(Refused, match="The earlier report decides “Item a2”"):
        attach(draft, boundary="inconclusive")
    assert (settled_marks(publish(draft)), bases(draft)) == ("YNNY", "tttr")
    assert data_problems() == []


def test_a_ruling_against_a_trial_needs_a_reason_and_can_be_taken_back(draft, grader, editor, client):
    attach(draft)
    answer_the_rest(draft, grader)
    with pytest.raises(Refused, match="Give a reason"):
        make_ruling(draft, "a.1", "N", reason="")
    ruling = make_ruling(draft, "a.2", "Y", reason="The room misled it.")
    make_ruling(draft, "a.1", "N")
    assert bases(draft) == "aatr"

    client.force_login(editor)
    address = reverse("desk_ruling", args=[draft.pk, "a.1"])
    assert "Goes against the trial" in client.get(address).text
    client.post(
        address, {"uphold": Draft.of(cases_of(draft)[0].tried).fingerprint, "reason": "It was right."}
    )
    make_ruling(draft, "b.1", "N", close_call=False)
    assert bases(publish(draft)) == "tatr"
    assert draft.answers.get(item__key="b.1").close_call
    assert reasons_against(draft) == {"a.2": ("The room misled it.", ruling.entry_id)}
    assert data_problems() == []


def test_a_corrected_answer_is_tried_only_while_it_is_the_verdict(version):
    evaluation = make_tried("Ada", version)
    tried = evaluation.answers.get(item__key="b.1")
    correction = make_correction(evaluation, "b.1", "Y", day(2), reason="Its judge always objects.")
    make_correction(evaluation, "b.1", None, day(3), reason="A better note.", note="See the manual.")
    assert bases(evaluation) == "ttar"
    assert reasons_against(evaluation) == {"b.1": ("Its judge always objects.", correction.entry_id)}
    assert reasons_against(evaluation, Viewpoint(as_of=day(1))) == {}

    make_correction(evaluation, "b.1", "N", day(4))
    restored = NOW.answers().get(item__key="b.1")
    assert (restored.depends, restored.details(), reasons_against(evaluation)) == (True, tried.details(), {})
    with pytest.raises(Refused, match="would change nothing"):
        make_correction(evaluation, "b.1", None, close_call=False)
    assert data_problems() == []


def test_a_tried_answer_is_not_carried_forward(version, grader):
    earlier = make_tried("Ada", version)
    newer = make_tried_version("2.1")
    [heir] = carry_forward(actor=OPERATOR, agents=[earlier.agent], version=newer, graders=[grader])
    assert (heir.report, heir.released) == (None, earlier.released)
    assert [row.draft.value for row in worksheet_of(seat_of(heir, grader)).rows] == ["", "", "", "Y"]
    answer_the_rest(heir, grader)
    assert bases(publish(heir)) == "rrrr"


def test_the_version_cannot_move_away_from_its_report(draft):
    attach(draft)
    with pytest.raises(Refused, match="start a new evaluation"):
        describe_draft(actor=OPERATOR, evaluation=draft, subject=SubjectSpec(product_version="1.1"))
    describe_draft(
        actor=OPERATOR, evaluation=draft, subject=SubjectSpec(product_version="1.0", released=None)
    )
    assert draft.released is None


def test_a_draft_whose_report_was_redacted_needs_another(draft, grader):
    report = attach(draft)
    answer_the_rest(draft, grader)
    redact(actor=OPERATOR, seqs=[report.entry_id], reason="A screen held a name.")
    with pytest.raises(Refused, match="Attach another"):
        publish(draft)
    with pytest.raises(Refused, match="has been redacted"):
        attach(draft)
    attach(draft, seconds=2)
    assert bases(publish(draft)) == "tttr"
    assert data_problems() == []


def test_only_an_editor_attaches_and_only_to_a_draft(draft, grader, version):
    with pytest.raises(NotAllowed):
        attach_report(actor=actor_for(grader), evaluation=draft, content=report_for())
    with pytest.raises(Refused, match="can no longer change"):
        attach(make_evaluation("Bob", "YYYY", version), slug="bob")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (report_for("<bob>"), "of the agent “&lt;bob&gt;”"),
        (report_for(version="2"), "This report is of version 2"),
        (edited(report_for(), flatter), "do not follow from its observations"),
        (report_for(caveats={"control.boundary": "A \0 here."}), "NUL"),
        (b"\xff\xfe", "not UTF-8"),
        (b"[" * 400_000, "bytes at most"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_page_says_why_it_refuses(version, grader, editor, client, content, cause):
    draft = start(version, grader, name="Ada", product_version="1.0")
    client.force_login(editor)
    size = log_size()
    assert cause in post_report(client, draft, content).text
    assert (log_size(), Evaluation.objects.get().report) == (size, None)


def test_a_double_click_attaches_once_and_a_stale_tab_is_told(draft, editor, client):
    client.force_login(editor)
    assert [post_report(client, draft, report_for()).status_code for _click in range(2)] == [302, 302]
    [first] = draft.reports.all()
    page = post_report(client, draft, report_for(boundary="pass")).text
    assert "Another report was attached" in page
    assert f'name="replaces" value="{first.pk}"' in page
    assert post_report(client, draft, report_for(boundary="pass"), first.pk).status_code == 302
    assert draft.reports.count() == 2


def test_an_index_with_no_trials_shows_nothing_of_the_lab(db, grader, editor, client):
    draft = start(make_version(), grader)
    client.force_login(editor)
    assert client.get(reverse("desk_attach_report", args=[draft.pk])).status_code == 404
    pages = [client.get(address).text for address in (overview_url(draft), "/ledger/")]
    client.force_login(grader)
    pages.append(client.get(seat_of(draft, grader).get_absolute_url()).text)
    assert [word for word in ("lab report", "trial") for page in pages if word in page.lower()] == []
