from django.template import Context, Template

from evaluations.publishing.challenges import count_challenges
from evaluations.publishing.models import Statement, StatementLink
from ledger.reading import log_size
from tests.factories import make_correction
from tests.publishing.sending import make_challenge

WORDS = {"text": "We <b>disagree</b>.", "signed": "The Alpha team", "language": "en"}


def test_a_declined_challenge_shows_the_reader_why_and_is_ruled_on_once(desk, client, evaluation):
    challenge, link = make_challenge(evaluation, contact="me@example.org")
    url, size = f"/admin/desk/challenges/{challenge.pk}/", log_size()
    assert url in desk.get("/admin/").text
    assert desk.post(url, {"step": "decline"}).context["form"].errors
    for reason in ("It is a later version.", "It is a later version.", "Second thoughts."):
        desk.post(url, {"step": "decline", "reason": reason})
    assert log_size() == size + 1
    assert "It is a later version." in client.get(link).text
    assert url not in desk.get("/admin/").text
    assert "me@example.org" in desk.get(url).text
    assert "me@example.org" not in desk.post(url, {"step": "forget"}, follow=True).text


def test_a_challenge_is_upheld_only_once_its_item_is_corrected(desk, evaluation):
    url = f"/admin/desk/challenges/{make_challenge(evaluation)[0].pk}/"
    make_correction(evaluation, "b.2", "Y")
    assert "To uphold challenge" in desk.post(url, {"step": "uphold"}, follow=True).text
    make_correction(evaluation, "a.2", "Y")
    desk.post(url, {"step": "uphold"})
    assert count_challenges()["upheld"] == 1


def test_many_challenges_are_declined_at_once(desk, evaluation):
    data = {"action": "decline", "_selected_action": [make_challenge(evaluation)[0].pk for _ in range(2)]}
    assert "Decline them" in desk.post("/admin/publishing/challenge/", data).text
    assert (
        "Declined" in desk.post("/admin/publishing/challenge/", {**data, "reason": "Spam."}, follow=True).text
    )
    assert count_challenges()["declined"] == 2


def invite(desk, evaluation):
    url = f"/admin/desk/evaluations/{evaluation.pk}/statement-links/"
    return desk.post(url, {"sent_to": "press@example.org"}).context["new_url"]


def shown(evaluation):
    return Template("{% load publishing %}{% maker_statements it %}").render(Context({"it": evaluation}))


def test_a_statement_is_public_only_once_approved(desk, client, evaluation):
    link, size = invite(desk, evaluation), log_size()
    assert "waiting for an editor" in client.post(link, WORDS, follow=True).text
    assert (shown(evaluation).strip(), log_size()) == ("", size)
    for _ in range(2):
        desk.post(f"/admin/desk/statements/{Statement.objects.get().pk}/", {"step": "approve"})
    assert "We &lt;b&gt;disagree" in shown(evaluation)
    assert log_size() == size + 1
    assert "Published" in desk.get("/admin/publishing/statement/").text


def test_an_editor_cannot_approve_words_that_were_swapped_after_reading(desk, client, evaluation):
    link = invite(desk, evaluation)
    client.post(link, WORDS)
    read = Statement.objects.get()
    client.post(link, WORDS | {"text": "Something else."})
    desk.post(f"/admin/desk/statements/{read.pk}/", {"step": "approve"})
    assert shown(evaluation).strip() == ""
    desk.post(
        f"/admin/desk/statements/{Statement.objects.get().pk}/", {"step": "decline", "reason": "Off topic."}
    )
    assert "Off topic." in client.get(link).text


def test_a_revoked_link_takes_nothing_and_gives_the_typing_back(desk, client, evaluation):
    link = invite(desk, evaluation)
    desk.post(f"/admin/desk/statement-links/{StatementLink.objects.get().pk}/revoke/")
    response = client.post(link, WORDS)
    assert (response.status_code, Statement.objects.count()) == (410, 0)
    assert "disagree" in response.text
