"""Who gets which mail, and what it says."""

import datetime
import re

import pytest
from django.db.models import F
from django.utils import timezone

from desk.models import Mail
from desk.private_links import new_token
from evaluations.audit.redaction import redact
from evaluations.grading.assigning import reassign, send_back, start_grading
from evaluations.grading.replies import invite_maker
from evaluations.nominations.actions import decline_nomination
from evaluations.publishing.challenges import decline_challenge, forget_reader
from evaluations.publishing.models import Challenge
from evaluations.specs import SubjectSpec
from ledger.actors import OPERATOR, actor_for
from ledger.errors import Refused
from ledger.writing import action
from methodology.profile import describe_index, today
from methodology.specs import ProfileSpec
from tests.factories import make_evaluation
from tests.grading import steps
from tests.inbox.sending import make_nomination
from tests.journeys.busy_site import client_of
from tests.mail.steps import declined, next_day, post_round
from tests.publishing.sending import make_challenge


def test_without_a_server_nothing_is_queued_or_offered(client, evaluation, editor, grader, addresses):
    declined(evaluation)
    steps.start(evaluation.version, grader, name="Beta")
    assert not Mail.objects.exists()
    assert "Forgot your password" not in client.get("/admin/login/").text
    assert client.get("/admin/password-reset/").status_code == 404
    assert "email" not in client.get(f"/challenge/{evaluation.pk}/a.1/").text
    assert 'name="email"' not in client_of(editor).get(f"/admin/auth/user/{grader.pk}/change/").text


def test_an_editor_is_led_to_give_an_address(smtp, editor):
    desk, page = client_of(editor), f"/admin/auth/user/{editor.pk}/change/"
    assert page in desk.get("/admin/").text
    desk.post(page, {"username": "editor", "email": "me@example.org", "role": "Editor", "is_active": "on"})
    assert "Add your email address" not in desk.get("/admin/").text
    assert "me@example.org" in desk.get("/admin/auth/user/").text
    assert 'name="email"' in desk.get("/admin/auth/user/add/").text


def test_a_digest_comes_once_a_day_and_only_with_something_new(smtp, evaluation, addresses):
    assert post_round(smtp) == []
    challenge, _link = make_challenge(evaluation)
    (first,) = post_round(smtp)
    assert (first.to, first["Subject"]) == (
        "editor@example.org",
        "[Agent Trust Index] 1 new thing waits at the desk",
    )
    assert f"https://index.example.org/admin/desk/challenges/{challenge.pk}/" in first.text

    make_nomination(name="Newcomer")
    assert post_round(smtp) == []
    next_day()
    (second,) = post_round(smtp)
    assert "Nomination: Newcomer" in second.text
    assert "Challenge" not in second.text
    assert "1 more waits" in second.text
    next_day()
    assert post_round(smtp) == []


def test_a_row_that_leaves_is_no_news_and_one_that_returns_is(smtp, evaluation, editor, addresses):
    draft = steps.start(evaluation.version, editor, name="Beta")
    steps.grade(draft, editor, "YYYY")
    assert "Ready to publish: Beta" in post_round(smtp)[0].text
    invite_maker(actor=OPERATOR, evaluation=draft, days=7)
    next_day()
    assert post_round(smtp) == []
    draft.invitations.update(expires=timezone.now() - datetime.timedelta(seconds=1))
    assert "Ready to publish: Beta" in post_round(smtp)[0].text


def test_three_days_without_a_server_give_one_digest_of_what_still_waits(smtp, evaluation, addresses):
    smtp.stop()
    for name in ("Monday", "Tuesday", "Wednesday"):
        nomination, _link = make_nomination(name=name)
        assert post_round(smtp) == []
        Mail.objects.update(queued=F("queued") - datetime.timedelta(days=1))
    decline_nomination(actor=OPERATOR, nomination=nomination, reason="Spam.")
    smtp.start()
    (digest,) = post_round(smtp)
    assert re.findall(r"Nomination: (\w+)", digest.text) == ["Monday", "Tuesday"]


def test_a_grader_gets_one_mail_for_all_that_others_assign(smtp, evaluation, editor, grader, addresses):
    seats = [steps.start(evaluation.version, grader, name=name).assignments.get() for name in ("B", "C")]
    own = start_grading(
        actor=actor_for(editor),
        agent=evaluation.agent,
        version=evaluation.version,
        subject=SubjectSpec(),
        graders=[editor],
    )
    (mail,) = post_round(smtp)
    assert mail.to == "grader@example.org"
    assert all(seat.get_absolute_url() in mail.text for seat in seats)

    reassign(actor=OPERATOR, assignment=own.assignments.get(), grader=grader)
    assert "Alpha" in post_round(smtp)[0].text
    send_back(actor=OPERATOR, assignment=steps.grade(own, grader, "YYYY"), reason="Look again.")
    assert "Alpha (Sent back)" in post_round(smtp)[0].text


def test_a_ruling_carries_none_of_the_challengers_words(smtp, evaluation):
    declined(evaluation, argument="Buy stranger pills", links="https://stranger.example/")
    (mail,) = post_round(smtp)
    assert (mail.to, mail["Subject"]) == (
        "reader@example.org",
        "[Agent Trust Index] Your challenge was declined",
    )
    assert "> That is a later version." in mail.text
    assert "stranger" not in mail.as_string() + mail.text
    assert not Mail.objects.exists()


@pytest.mark.parametrize(
    "contact",
    [
        "",
        "010-1234-5678",
        "Buy pills <victim@example.org>",
        '"Buy\\ pills"@example.org',
        "a@example.org, b@example.org",
        "a@example.org\nBcc: b@example.org",
        "root@localhost",
        "root@[127.0.0.1]",
    ],
)
def test_only_one_plain_address_gets_a_ruling(smtp, evaluation, contact):
    declined(evaluation, contact)
    assert not Mail.objects.exists()


def test_mail_is_undone_with_its_cause(smtp, evaluation):
    @action()
    def decline_and_fail():
        declined(evaluation)
        raise Refused("No.")

    with pytest.raises(Refused):
        decline_and_fail()
    assert post_round(smtp) == []


def test_what_is_erased_while_mail_waits_is_never_sent(smtp, evaluation):
    forget_reader(actor=OPERATOR, challenge=declined(evaluation, "forgotten@example.org").challenge)
    redact(actor=OPERATOR, seqs=[declined(evaluation, reason="A libel.").entry_id], reason="Legal.")
    assert "example.org" not in repr(list(Mail.objects.values()))
    assert Mail.objects.count() == 1
    (mail,) = post_round(smtp)
    assert mail.to == "reader@example.org"
    assert "libel" not in mail.text


def test_names_with_markup_or_direction_marks_stay_text(smtp, evaluation, grader, addresses):
    name = "<b>A&B</b>\u202egpj.exe\u2066\r\nBcc: x@example.org {{ 7 }}"
    shown = r"<b>A&B</b>\u202egpj.exe\u2066  Bcc: x@example.org {{ 7 }}"
    describe_index(actor=OPERATOR, spec=ProfileSpec(name=name))
    declined(make_evaluation(name, "YNYN", evaluation.version, today()), reason=name)
    steps.start(evaluation.version, grader, name=name)
    make_nomination(name=name)
    mails = post_round(smtp)
    assert [mail.to for mail in mails] == ["reader@example.org", "grader@example.org", "editor@example.org"]
    for mail in mails:
        assert (mail.get_content_type(), mail["Bcc"]) == ("text/plain", None)
        assert mail["Subject"].split()[: len(shown.split())] == f"[{shown}]".split()
        assert shown in mail.text.partition("\n-- \n")[0]
        assert not {"\u202e", "\u2066"} & set(mail.text)


def test_mail_is_in_the_language_of_the_index(smtp, evaluation):
    describe_index(actor=OPERATOR, spec=ProfileSpec(name="신뢰 지수", language="ko"))
    declined(evaluation)
    (mail,) = post_round(smtp)
    assert mail["Subject"].strip() == "[신뢰 지수] 이의가 기각되었습니다"
    assert "편집자가 밝힌 이유" in mail.text


def test_a_ruling_is_in_the_language_of_the_challengers_form(smtp, client, evaluation):
    describe_index(actor=OPERATOR, spec=ProfileSpec(name="Index", translations={"ko": {"name": "신뢰 지수"}}))
    form = {"proposed": "N", "argument": "아닙니다.", "contact": "kim@example.org", "nonce": new_token()}
    client.post(f"/ko/challenge/{evaluation.pk}/a.1/", form)
    decline_challenge(actor=OPERATOR, challenge=Challenge.objects.get(), reason="No.")
    (mail,) = post_round(smtp)
    assert mail["Subject"].strip() == "[신뢰 지수] 이의가 기각되었습니다"
    assert f"https://index.example.org/ko{evaluation.get_absolute_url()}" in mail.text
