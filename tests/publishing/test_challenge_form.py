import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core import serializers
from django.db import connection
from django.db.models import F
from django.template import Context, Template

from desk.private_links import new_token
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.challenges import count_challenges, decline_challenge, uphold_challenge
from evaluations.publishing.models import Challenge, RecentSender
from evaluations.viewpoint import Viewpoint
from ledger.actors import OPERATOR
from ledger.models import Body, Entry
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation
from tests.publishing.sending import make_challenge, send_challenge


def test_a_reader_gets_a_private_link_that_shows_the_challenge_waiting(client, evaluation):
    _, link = make_challenge(evaluation, links="https://example.org/manual", contact="me@example.org")
    response = client.get(link)
    assert "waiting for an editor" in response.text
    assert 'href="https://example.org/manual"' in response.text
    assert "me@example.org" not in response.text
    assert "no-store" in response["Cache-Control"]
    assert client.get(link[:-2] + "/").status_code == 404


def test_the_ledger_records_the_challenge_and_nothing_that_was_typed(evaluation):
    challenge, link = make_challenge(
        evaluation, argument="SECRET", contact="SECRET", links="https://SECRET.org"
    )
    entry = Entry.objects.get(pk=challenge.entry_id)
    assert (entry.kind, entry.facts["item"], entry.facts["challenge"]) == (
        "challenge.received",
        "a.2",
        challenge.pk,
    )
    assert b"SECRET" not in bytes(entry.leaf) + bytes(Body.objects.get(entry=entry).content)
    stored = serializers.serialize("json", [challenge, *RecentSender.objects.all()])
    assert "192.0.2.1" not in stored
    assert link.split("/")[-2] not in stored


def test_a_double_click_sends_one_challenge_but_an_edit_sends_another(evaluation):
    nonce = new_token()
    assert send_challenge(evaluation, nonce=nonce).url == send_challenge(evaluation, nonce=nonce).url
    assert Challenge.objects.count() == 1
    send_challenge(evaluation, nonce=nonce, argument="And another thing.")
    assert Challenge.objects.count() == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"argument": " "},
        {"argument": "x" * 5001},
        {"argument": "a\0b"},
        {"proposed": "N"},
        {"links": "javascript:alert(1)"},
        {"links": "http://[broken"},
        {"links": "https://example.org\n" * 51},
    ],
)
def test_a_bad_challenge_is_shown_its_error_and_not_stored(evaluation, fields):
    size = log_size()
    assert list(send_challenge(evaluation, **fields).context["form"].errors) == list(fields)
    assert (Challenge.objects.count(), log_size()) == (0, size)


def test_a_draft_cannot_be_read_through_the_form(client, version):
    draft = make_evaluation("Beta", "YYYY", version, publish=False)
    assert client.get(f"/challenge/{draft.pk}/a.1/").status_code == 404
    assert client.get(f"/challenge/{10**30}/a.1/").status_code == 404


def test_a_withdrawn_evaluation_cannot_be_challenged(evaluation):
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Wrong product.")
    assert "has been withdrawn" in send_challenge(evaluation).text
    assert not Challenge.objects.exists()


def fill_the_hour(evaluation, address="192.0.2.1"):
    assert {send_challenge(evaluation, address=address).status_code for _ in range(10)} == {302}


def test_the_eleventh_in_an_hour_is_refused_and_keeps_its_text(evaluation):
    fill_the_hour(evaluation)
    response = send_challenge(evaluation, argument="Keep me.", headers={"X-Forwarded-For": "192.0.2.9"})
    assert response.status_code == 429
    assert 3500 < int(response["Retry-After"]) <= 3601
    assert "Keep me." in response.text
    assert Challenge.objects.count() == 10
    assert send_challenge(evaluation, address="192.0.2.2").status_code == 302


@pytest.mark.parametrize(
    ("first", "then"), [("2001:db8::1", "2001:db8::2"), ("192.0.2.1", "::ffff:192.0.2.1")]
)
def test_one_subscriber_has_one_allowance(evaluation, first, then):
    fill_the_hour(evaluation, first)
    assert send_challenge(evaluation, address=then).status_code == 429


def test_the_daily_limit_outlasts_the_hourly_and_senders_are_then_forgotten(evaluation):
    for _ in range(3):
        fill_the_hour(evaluation)
        RecentSender.objects.update(at=F("at") - datetime.timedelta(hours=1))
    assert send_challenge(evaluation).status_code == 429
    RecentSender.objects.update(at=F("at") - datetime.timedelta(days=1))
    assert send_challenge(evaluation).status_code == 302
    assert RecentSender.objects.count() == 1


def test_the_counts_follow_the_viewpoint(evaluation):
    upheld, declined, _ = (make_challenge(evaluation)[0] for _ in range(3))
    size = log_size()
    make_correction(evaluation, "a.2", "Y")
    uphold_challenge(actor=OPERATOR, challenge=upheld)
    decline_challenge(actor=OPERATOR, challenge=declined, reason="No.")
    assert count_challenges() == {"received": 3, "upheld": 1, "declined": 1, "waiting": 1}
    assert count_challenges(Viewpoint(size=size)) == {"received": 3, "upheld": 0, "declined": 0, "waiting": 3}
    tag = Template("{% load publishing %}{% challenge_counts viewpoint %}")
    assert "<dd>3</dd>" in tag.render(Context())
    assert "<dd>3</dd>" not in tag.render(Context({"viewpoint": Viewpoint(as_of=day(2))}))


@pytest.mark.django_db(transaction=True)
def test_challenges_sent_at_once_over_separate_connections_share_the_limit(evaluation):
    def send(_):
        try:
            return send_challenge(evaluation).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(14))) == [302] * 10 + [429] * 4
