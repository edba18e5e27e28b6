import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from evaluations.grading.assigning import assign_grader, reassign, send_back, unassign
from evaluations.grading.replies import invite_maker
from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.models import Body, Entry
from tests.grading.steps import (
    finished,
    grade,
    make_ruling,
    overview_url,
    publish,
    row_of,
    save,
    seat_of,
    settled_marks,
    start,
    submit,
)


def test_nothing_is_settled_until_both_have_submitted_and_every_disagreement_is_ruled(
    pair, grader, other_grader
):
    grade(pair, grader, "YYN-")
    assert settled_marks(pair) == ""
    grade(pair, other_grader, "NNN-", close_call=True)
    make_ruling(pair, "a.1", "Y")
    assert settled_marks(pair) == ""
    ruling = make_ruling(pair, "a.2", "N")
    assert make_ruling(pair, "a.2", "N") == ruling
    assert settled_marks(pair) == "YNN-"
    ruled, agreed = pair.answers.get(item__key="a.2"), pair.answers.get(item__key="b.1")
    assert (ruled.first_answers, ruled.entry, ruling.entry.seal) == (["Y", "N"], ruling.entry, pair.seal)
    assert (agreed.first_answers, agreed.close_call) == (["N", "N"], True)


def test_an_editor_who_grades_learns_nothing_of_the_other_graders_answers(client, version, editor, grader):
    evaluation = start(version, editor, grader)
    theirs = grade(evaluation, grader, "YYNN", note="A secret.")
    mine = grade(evaluation, editor, "YNYN", then_submit=False)
    client.force_login(editor)
    urls = [
        "/admin/",
        overview_url(evaluation),
        mine.get_absolute_url(),
        reverse("desk_disagreements", args=[evaluation.pk]),
        reverse("desk_answers", args=[evaluation.pk]),
        reverse("desk_ruling", args=[evaluation.pk, "a.2"]),
        reverse("ledger_entry", args=[theirs.checks.first().entry_id]),
    ]
    for url in urls:
        page = client.get(url, follow=True)
        assert page.status_code == 200
        assert not any(hint in page.text for hint in ("A secret.", "disagreement waits", "agreed on")), url
    for name in ("desk_grade", "desk_autosave", "desk_submit", "desk_grading_sheet"):
        assert client.get(reverse(name, args=[theirs.pk])).status_code in (403, 404)
    listing = reverse("admin:evaluations_evaluation_changelist")
    assert client.get(listing, {"assignments__checks__value": "Y"}).status_code == 400
    # The refusals are the same whether or not the two agree.
    for item in ("a.1", "a.2"):
        with pytest.raises(Refused, match="stay hidden"):
            make_ruling(evaluation, item, "Y")
    with pytest.raises(Refused, match="no settled answer: 4"):
        publish(evaluation)
    with pytest.raises(Refused, match="Settle every answer"):
        invite_maker(actor=OPERATOR, evaluation=evaluation, days=1)
    with pytest.raises(Refused, match="Wait until both"):
        send_back(actor=OPERATOR, assignment=theirs, reason="Again.")


def test_a_grading_editor_does_not_see_the_other_graders_progress(client, version, editor, grader):
    evaluation = start(version, editor, grader)
    save(seat_of(evaluation, grader), "a.1", finished("Y"))
    client.force_login(editor)
    page = client.get(overview_url(evaluation)).text
    assert "0 of 4" in page
    assert "1 of 4" not in page


def test_reassigning_hands_over_drafts_to_confirm_and_names_nobody(pair, grader, editor):
    seat = grade(pair, grader, "YYNN", then_submit=False)
    editor.username = "a-real-name"
    editor.save()
    reassign(actor=OPERATOR, assignment=seat, grader=editor)
    assert row_of(seat, "a.1").draft == finished("Y", confirmed=False)
    with pytest.raises(NotAllowed):
        save(seat, "a.1", finished("N"))
    body = bytes(Body.objects.get(entry__kind="grader.reassigned").content).decode()
    assert actor_for(editor).handle in body
    assert "a-real-name" not in body


def test_nobody_sits_in_both_seats_even_one_after_the_other(pair, grader, other_grader, editor):
    first, second = pair.assignments.all()
    with pytest.raises(Refused, match="already worked"):
        reassign(actor=OPERATOR, assignment=second, grader=grader)
    reassign(actor=OPERATOR, assignment=first, grader=editor)
    with pytest.raises(Refused, match="already worked"):
        reassign(actor=OPERATOR, assignment=second, grader=grader)
    with pytest.raises(Refused, match="not an active grader"):
        reassign(actor=OPERATOR, assignment=second, grader=User.objects.create_user("reader"))
    with pytest.raises(Refused, match="one grader or two"):
        assign_grader(actor=OPERATOR, evaluation=pair, grader=grader)


def test_no_grader_joins_once_the_answers_have_been_open(settled, editor):
    send_back(actor=OPERATOR, assignment=settled.assignments.get(), reason="Again.")
    with pytest.raises(Refused, match="would not be blind"):
        assign_grader(actor=OPERATOR, evaluation=settled, grader=editor)


def test_going_on_with_one_grader_settles_their_answers(pair, grader, other_grader):
    submitted = grade(pair, grader, "YYNN")
    with pytest.raises(Refused, match="stay on record"):
        unassign(actor=OPERATOR, assignment=submitted)
    unassign(actor=OPERATOR, assignment=grade(pair, other_grader, "NNNN", then_submit=False))
    assert settled_marks(pair) == "YYNN"
    assert pair.answers.first().first_answers == []


def test_sending_back_seals_only_what_changed_and_keeps_the_blind_answers(disputed, grader):
    make_ruling(disputed, "a.2", "Y")
    make_ruling(disputed, "b.2", "N")
    seat = seat_of(disputed, grader)
    send_back(actor=OPERATOR, assignment=seat, reason="See the maker’s reply.")
    assert settled_marks(disputed) == ""
    save(seat, "a.2", finished("N"))
    submit(seat)
    assert Entry.objects.filter(kind="check.submitted").count() == 9
    # The ruling on the changed check has lapsed, and the other holds.
    assert settled_marks(disputed) == "YNNN"
    assert disputed.answers.get(item__key="a.2").first_answers == ["Y", "N"]
