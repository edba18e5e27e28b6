"""The guards' own rules. `tests/journeys/test_guards.py` holds every form to them."""

import datetime

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from desk import once
from desk.models import Receipt
from evaluations.agents import describe_agent, register_agent
from evaluations.grading.assigning import send_back
from evaluations.outcomes.models import Token
from evaluations.publishing.challenges import decline_challenge
from evaluations.specs import AgentSpec
from ledger.actors import OPERATOR
from tests.factories import make_evaluation, make_version
from tests.grading.steps import grade, publish, start
from tests.publishing.sending import make_challenge
from trustindex.recovery.database import refuse_site_with_data

TOKENS = "/admin/outcomes/stream/tokens/"
OURS = {"Origin": "http://testserver"}


@pytest.fixture
def agent(client, editor):
    client.force_login(editor)
    return register_agent(actor=OPERATOR, spec=AgentSpec(name="Alpha", maker="Acme"))


def fields_of(response):
    form = BeautifulSoup(response.text, "html.parser").select_one("#content form")
    return {each["name"]: each.get("value", each.text.strip()) for each in form.select("input, textarea")}


def secret_in(response):
    return response.text.split("TOKEN=")[1].split("<")[0]


def test_a_secret_is_shown_again_only_to_the_same_sign_in_and_is_not_readable_in_the_database(
    client, agent, editor
):
    sent = {"agent": agent.pk, "once": "1"}
    secret = secret_in(client.post(TOKENS, sent))
    assert secret_in(client.post(TOKENS, sent)) == secret
    assert secret.encode() not in bytes(Receipt.objects.get().reply)

    client.logout()
    client.force_login(editor)
    page = client.post(TOKENS, sent)
    assert (page.status_code, secret in page.text, Token.objects.count()) == (409, False, 1)


@pytest.mark.parametrize(
    ("first", "second"),
    [({}, {}), ({"once": "1"}, {"once": "2"}), ({"once": "1"}, {"once": "1", "label": "Another"})],
    ids=["no guards, as in the release", "a new page", "changed after Back"],
)
def test_what_is_not_a_repeat_acts_again(client, agent, first, second):
    for fields in (first, second):
        client.post(TOKENS, {"agent": agent.pk, **fields})
    assert Token.objects.count() == 2


def test_only_a_finished_action_leaves_a_receipt_and_old_ones_go(client, agent):
    client.post(TOKENS, {"once": "1"})
    stranger = Client()
    stranger.cookies["sessionid"] = "made-up"
    stranger.post(TOKENS, {"agent": agent.pk, "once": "1"})
    assert not Receipt.objects.exists()

    client.post(TOKENS, {"agent": agent.pk, "once": "1"})
    Receipt.objects.update(sent=timezone.now() - once.KEPT_FOR - datetime.timedelta(hours=1))
    client.post(TOKENS, {"agent": agent.pk, "once": "2"})
    assert Receipt.objects.count() == 1


def test_a_form_whose_first_sending_never_ends_is_not_acted_on_again(client, agent, monkeypatch):
    sent = {"agent": agent.pk, "once": "1"}
    client.post(TOKENS, sent)
    Receipt.objects.update(reply=b"")
    monkeypatch.setattr(once, "WAIT_SECONDS", 0.05)
    assert "This form was sent before" in client.post(TOKENS, sent).text
    assert Token.objects.count() == 1


@pytest.mark.parametrize(
    ("origin", "given_back"), [("http://testserver", True), ("https://x.example", False)]
)
def test_a_form_with_an_old_token_is_given_back_unless_another_site_sent_it(
    agent, editor, origin, given_back
):
    client = Client(enforce_csrf_checks=True)
    client.force_login(editor)
    page = client.post(TOKENS, {"agent": agent.pk, "once": "1"}, headers={"Origin": origin})
    assert (page.status_code, "Send it again" in page.text, Token.objects.count()) == (403, given_back, 0)


def test_an_outdated_form_keeps_its_typing_and_takes_the_colleagues_other_changes(client, agent):
    url = reverse("desk_agent", args=[agent.pk])
    mine = fields_of(client.get(url)) | {"maker": "Acme Ltd", "reason": "Its full name."}
    describe_agent(actor=OPERATOR, agent=agent, spec=AgentSpec(name="Beta", maker="Acme"), reason="Renamed.")

    page = client.post(url, mine)
    agent.refresh_from_db()
    assert "• Name: Beta\n" in page.text
    assert agent.maker == "Acme"

    client.post(url, fields_of(page))
    agent.refresh_from_db()
    assert (agent.name, agent.maker) == ("Beta", "Acme Ltd")


def test_changing_the_first_password_does_not_stand_in_the_way_of_a_restore(client, editor):
    client.force_login(editor)
    new = "a longer passphrase"
    typed = {"old_password": "correct horse", "new_password1": new, "new_password2": new, "once": "1"}
    client.post(reverse("admin:password_change"), typed)
    assert Receipt.objects.exists()
    refuse_site_with_data()


def test_only_passwords_are_left_out_of_a_form_that_is_given_back(db, client):
    sent = {"once": "1", "old_password": "hush", "new_password1": "hush", "password.1-note": "Typed."}
    page = client.post(TOKENS, sent, headers=OURS).text
    assert ("Typed." in page, "hush" in page) == (True, False)


def test_text_for_a_methodology_that_was_just_published_is_shown(client, editor):
    client.force_login(editor)
    url, sent = (
        reverse("desk_version_text", args=[make_version().pk]),
        {"text": "My <new> text.", "once": "1"},
    )
    for prefix, heading in (("", "Nothing was stored"), ("/ko", "아무것도 저장되지 않았습니다")):
        page = client.post(prefix + url, sent, headers=OURS)
        assert (page.status_code, heading in page.text, "My &lt;new&gt; text." in page.text) == (
            404,
            True,
            True,
        )
    assert "new&gt;" not in client.post(url, sent, headers={"Origin": "https://x.example"}).text


@pytest.mark.parametrize("is_published", [True, False])
def test_a_ruling_on_a_draft_that_was_just_published_or_sent_back_is_shown(
    client, editor, grader, is_published
):
    evaluation = start(make_version(), grader)
    seat = grade(evaluation, grader, "YYNN")
    if is_published:
        publish(evaluation)
    else:
        send_back(actor=OPERATOR, assignment=seat, reason="Say more.")
    client.force_login(editor)
    url = reverse("desk_ruling", args=[evaluation.pk, "a.1"])
    page = client.post(url, {"reason": "My own reason.", "once": "1"}, headers=OURS)
    assert (page.status_code, "My own reason." in page.text) == (409, True)


def test_a_reason_for_declining_what_a_colleague_has_ruled_on_is_shown(client, editor):
    challenge, _link = make_challenge(make_evaluation("Alpha", "YNYN", make_version()))
    decline_challenge(actor=OPERATOR, challenge=challenge, reason="Their reason.")
    client.force_login(editor)
    url = reverse("desk_challenge", args=[challenge.pk])
    assert "were not sent" not in client.get(url).text
    page = client.post(url, {"step": "decline", "reason": "My own reason."}).text
    assert all(said in page for said in ("Their reason.", "were not sent", "My own reason."))
