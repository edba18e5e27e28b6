import json

import pytest
from django.test import Client

from desk.private_links import new_token
from evaluations.audit.redaction import redact
from evaluations.models import Agent, Evaluation, LabReport, TrialCheck
from evaluations.nominations.models import Nomination
from ledger.actors import OPERATOR
from ledger.models import Body, Entry
from ledger.reading import log_size
from tests.factories import make_correction, make_evaluation
from tests.grading import steps
from tests.inbox.sending import make_nomination, send_nomination
from tests.publishing.sending import send_challenge
from tests.tried.reports import make_tried_version, report_for

PRIVATE = {"argument": "secret words", "contact": "secret@example.org", "links": "https://secret.example/"}


@pytest.fixture
def version(db):
    return make_tried_version()


def page_of(nomination):
    return f"/admin/desk/nominations/{nomination.pk}/"


def accept(desk, nomination, version, grader, **fields):
    data = {"version": version.pk, "grader": grader.pk, "new-name": "Newcomer", **fields}
    return desk.post(f"{page_of(nomination)}accept/", data)


def test_accepting_starts_one_draft_and_the_senders_report_is_no_trial(desk, client, version, grader):
    size, package = log_size(), json.loads(report_for("newcomer"))["package"]
    nomination, link = make_nomination(report=report_for("newcomer"), **PRIVATE)
    assert log_size() == size
    for page in (desk.get(page_of(nomination)).text, client.get(link).text):
        assert "Supplied by its sender" in page
        assert "asking.publishing" in page
        assert f"{package['source']}: {package['name']}" in page
    assert f'value="{PRIVATE["links"]}"' in desk.get(f"{page_of(nomination)}accept/").text

    assert "describe the new one" in accept(desk, nomination, version, grader, **{"new-name": ""}).text
    accept(desk, nomination, version, grader)
    assert "already been accepted" in accept(desk, nomination, version, grader, **{"new-name": "Two"}).text
    draft = Evaluation.objects.get()
    assert (Agent.objects.get().name, draft.assignments.get().grader) == ("Newcomer", grader)
    assert not LabReport.objects.exists()
    assert not TrialCheck.objects.exists()
    assert "is being graded" in client.get(link).text

    steps.grade(draft, grader, "YYYY")
    assert steps.publish(draft).get_absolute_url() in client.get(link).text
    assert not [row for row in Body.objects.values_list() if b"secret" in bytes(row[-1])]


def test_a_known_agent_is_offered_and_not_added_again(desk, version, grader):
    agent = make_evaluation("Alpha", "YYYY", version).agent
    nomination, _link = make_nomination(name="alpha")
    assert desk.get(f"{page_of(nomination)}accept/").context["form"]["agent"].value() == agent.pk
    accept(desk, nomination, version, grader, agent=agent.pk, from_last="on")
    assert (Agent.objects.get(), grader.assignments.get().checks.count()) == (agent, 4)


def test_declining_takes_a_reason_and_the_sender_can_then_be_forgotten(desk, client):
    nomination, link = make_nomination(name="secret agent", report=report_for("newcomer"), **PRIVATE)
    page = page_of(nomination)
    assert desk.post(page, {"step": "decline"}).context["form"].errors
    assert "Accept or decline this nomination first" in desk.post(page, {"step": "forget"}, follow=True).text
    for reason in ("It is not an agent.", "Second thoughts."):
        desk.post(page, {"step": "decline", "reason": reason})
    assert "It is not an agent." in client.get(link).text
    assert page not in desk.get("/admin/").text

    assert "Erase the reader" in desk.get(page).text
    desk.post(page, {"step": "forget"})
    assert "secret" not in repr(Nomination.objects.values().get())
    assert Nomination.objects.get().report == {}


@pytest.mark.parametrize("kind", ["agent.registered", "evaluation.published", "correction.published"])
def test_a_redaction_about_the_agent_erases_its_nomination_and_no_other(desk, version, grader, kind):
    nomination, other = (make_nomination(report=report_for("secret"), **PRIVATE)[0] for _ in range(2))
    accept(desk, other, version, grader, **{"new-name": "Other"})
    accept(desk, nomination, version, grader)
    draft = Evaluation.objects.get(agent__name="Newcomer")
    steps.grade(draft, grader, "YYYY")
    make_correction(steps.publish(draft), "b.2", "N")
    redact(actor=OPERATOR, seqs=[Entry.objects.filter(kind=kind).latest("seq").seq], reason="Legal.")
    kept = [row["id"] for row in Nomination.objects.values() if "secret" in repr(row).lower()]
    assert kept == [other.pk]


def test_many_are_declined_at_once(desk):
    data = {"action": "decline", "_selected_action": [make_nomination()[0].pk for _ in range(2)]}
    assert "Newcomer" in desk.post("/admin/nominations/nomination/", data).text
    desk.post("/admin/nominations/nomination/", {**data, "reason": "Spam."})
    assert Nomination.objects.filter(declined_because="Spam.").count() == 2


def test_a_double_click_sends_one(db):
    nonce = new_token()
    assert len({send_nomination(nonce=nonce, report=report_for("newcomer")).url for _ in range(2)}) == 1
    assert Nomination.objects.count() == 1


def test_challenges_and_nominations_share_one_limit(version):
    evaluation = make_evaluation("Alpha", "YNYN", version)
    for _ in range(5):
        assert (send_challenge(evaluation).status_code, send_nomination().status_code) == (302, 302)
    refused = send_nomination(argument="Keep my typing.")
    assert (refused.status_code, "Keep my typing." in refused.text) == (429, True)
    assert send_nomination("192.0.2.2").status_code == 302


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"report": b"#!/bin/sh\n"}, "not a lab report"),
        ({"report": b"[" * 100_000}, "not a lab report"),
        ({"report": b""}, "empty"),
        ({"report": b" " * 300_001}, "300,000 bytes at most"),
        ({"report": b" " * 2_000_001}, "the file is too large"),
        ({"links": "javascript:alert(1)"}, "is not a link"),
        ({"links": "https://example.org/\0"}, "is not a link"),
        ({"links": " "}, "required"),
        ({"name": "A\0"}, "Null characters"),
    ],
    ids=range(9),
)
def test_bad_input_is_refused_with_its_cause(db, fields, cause):
    assert cause in send_nomination(**fields).text
    assert not Nomination.objects.exists()


def test_another_site_cannot_send_the_form(db):
    assert Client(enforce_csrf_checks=True).post("/nominate/", {"name": "A"}).status_code == 403


def test_readers_are_led_to_the_form_and_the_self_check_to_the_lab(client, second_edition):
    main = {url: client.get(url).text.partition("<main")[2] for url in ("/", "/about/", "/selfcheck/")}
    assert [page.count('href="/nominate/"') for page in main.values()] == [2, 2, 2]
    assert 'href="/lab/' in main["/selfcheck/"]
