import datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from evaluations.grading.assigning import send_back
from evaluations.grading.models import Invitation, Reply
from evaluations.grading.replies import MAX_REVISIONS, invite_maker, replies_to, revoke_link, submit_reply
from ledger.actors import OPERATOR
from ledger.errors import NotAllowed, Refused
from ledger.models import Body, Entry
from tests.grading.steps import publish


@pytest.fixture
def key(settled):
    return invite_maker(actor=OPERATOR, evaluation=settled, days=7)


def link(key):
    return reverse("maker_reply", query={"key": key})


def said(evaluation):
    return {about: reply.text for about, reply in replies_to(evaluation).items()}


def test_the_link_is_shown_once_and_stored_nowhere(client, settled, editor):
    client.force_login(editor)
    key = client.post(reverse("desk_invite", args=[settled.pk]), {"days": 3}).context["link"].split("=")[1]
    stored = [*Invitation.objects.values(), *client.session.items()]
    logged = [*Entry.objects.values_list("leaf", flat=True), *Body.objects.values_list("content", flat=True)]
    assert key not in str(stored) + b"".join(logged).decode()
    assert client.get(link(key)).status_code == 200


def test_the_makers_page_is_private_and_names_no_grader(client, key):
    for response in (client.get(link(key)), client.get(link("wrong"))):
        assert response["Referrer-Policy"] == "no-referrer"
        assert "no-store" in response["Cache-Control"]
        assert not response.cookies
    page = client.get(link(key)).text
    assert "Looked in the manual." in page
    assert "grader-" not in page


def test_a_reply_is_sealed_item_by_item_and_a_stale_tab_does_not_undo_it(client, settled, key):
    client.post(link(key), {"reply-": "Thanks.", "reply-b.1": "See the manual."})
    client.post(link(key), {"reply-": "Thanks.", "reply-b.1": "", "initial-reply-b.1": ""})
    assert said(settled) == {"": "Thanks.", "b.1": "See the manual."}
    sealed = [(entry.seal, entry.facts) for entry in Entry.objects.filter(kind="maker.replied")]
    assert sealed == [(settled.seal, settled.facts())] * 2
    client.post(link(key), {"reply-b.1": "", "initial-reply-b.1": "See the manual."})
    assert said(settled) == {"": "Thanks."}


@pytest.mark.parametrize(
    "close",
    [
        lambda draft: draft.invitations.update(expires=timezone.now() - datetime.timedelta(seconds=1)),
        lambda draft: revoke_link(actor=OPERATOR, evaluation=draft),
        lambda draft: invite_maker(actor=OPERATOR, evaluation=draft, days=1),
        publish,
    ],
    ids=["expired", "revoked", "replaced", "published"],
)
def test_a_closed_link_shows_no_draft_and_hands_back_the_typing(client, settled, key, close):
    close(settled)
    response = client.post(link(key), {"reply-a.1": "An hour’s work."})
    assert response.status_code == 410
    assert "An hour’s work." in response.text
    assert "Looked in the manual." not in response.text
    with pytest.raises(NotAllowed):
        submit_reply(key=key, texts={"a.1": "Late."})
    assert not Reply.objects.exists()


def test_a_draft_that_was_sent_back_is_withheld_from_the_maker(client, settled, key):
    send_back(actor=OPERATOR, assignment=settled.assignments.get(), reason="Again.")
    assert "being revised" in client.get(link(key)).text


def test_one_link_cannot_flood_the_ledger(key):
    for number in range(MAX_REVISIONS):
        submit_reply(key=key, texts=dict.fromkeys(["", "a.1", "a.2", "b.1", "b.2"], f"Try {number}"))
    with pytest.raises(Refused, match="too often"):
        submit_reply(key=key, texts={"a.1": "Once more."})
