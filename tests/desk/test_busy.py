"""Requests while another connection really holds the write lock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from desk.private_links import new_token
from evaluations.grading.models import Check
from evaluations.models import Agent
from evaluations.outcomes.models import Upload
from evaluations.outcomes.streams.actions import issue_token
from evaluations.outcomes.streams.receiving import inbox
from evaluations.publishing.models import Challenge
from ledger import waiting
from ledger.actors import OPERATOR
from ledger.writing import Event, action, append
from tests.factories import make_evaluation, make_version
from tests.grading.steps import row_of, seat_of, start

pytestmark = pytest.mark.django_db(transaction=True)
TYPED = 'The <b>manual</b> says "so".'
BRIEF = 0.05


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(waiting, "BRIEF_SECONDS", BRIEF)
    monkeypatch.setattr(waiting, "GLANCE_SECONDS", BRIEF / 2)
    monkeypatch.setattr(waiting, "_busy_until", 0.0)


@contextmanager
def lock_held(seconds=30):
    held, ended = threading.Event(), threading.Event()

    def hold():
        with action():
            held.set()
            ended.wait(seconds)
        connection.close()

    with ThreadPoolExecutor(1) as thread:
        holder = thread.submit(hold)
        assert held.wait(30)
        try:
            yield
        finally:
            ended.set()
            holder.result()


def form_of(response):
    form = BeautifulSoup(response.text, "html.parser").select_one("main form, #content form")
    return {each["name"]: each.get("value", "") for each in form.select("input[name]")}


def given_back(response):
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert "The site is busy" in response.text
    assert "no-store" in response["Cache-Control"]
    return form_of(response)


@pytest.fixture
def strict():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def evaluation():
    return make_evaluation("Ada", "YNNN", make_version())


def test_a_challenge_comes_back_whole_and_can_be_sent_again(strict, evaluation):
    url = reverse("challenge", args=[evaluation.pk, "a.2"])
    typed = form_of(strict.get(url)) | {"proposed": "Y", "argument": TYPED}
    with lock_held():
        busy = strict.post(url, typed)
        assert strict.get("/agents/ada/").status_code == 200
    assert "<b>" not in busy.text
    assert not Challenge.objects.exists()
    assert strict.post(url, given_back(busy)).status_code == 302
    assert Challenge.objects.get().argument == TYPED


def test_a_desk_form_comes_back_whole_and_a_forged_one_does_not(strict, editor):
    strict.force_login(editor)
    url = "/admin/desk/agents/add/"
    typed = form_of(strict.get(url)) | {"name": "Ada", "summary": TYPED}
    with lock_held():
        busy = strict.post(url, typed)
        forged = strict.post(url, typed | {"once": new_token()}, headers={"Origin": "https://example.org"})
    assert forged.status_code == 403
    assert "Ada" not in forged.text
    assert strict.post(url, given_back(busy)).status_code == 302
    assert Agent.objects.get().summary == TYPED


def test_a_sign_in_keeps_the_name_and_asks_again_for_the_password(strict, editor):
    url, password = reverse("admin:login"), {"password": "correct horse"}
    typed = form_of(strict.get(url)) | {"username": "editor"} | password
    with lock_held():
        reply = strict.post(url, typed)
    # On PostgreSQL, a sign-in does not need the lock.
    if connection.vendor == "sqlite":
        assert "correct horse" not in reply.text
        assert given_back(reply)["password"] == ""
        reply = strict.post(url, given_back(reply) | password)
    assert reply.status_code == 302
    assert strict.get("/admin/").status_code == 200


def test_autosave_is_told_to_try_again(client, grader):
    seat = seat_of(start(make_version(), grader), grader)
    row = row_of(seat, "a.1")
    typed = {
        "item": "a.1",
        f"item{row.item.pk}-note": TYPED,
        f"item{row.item.pk}-seen": row.draft.fingerprint,
    }
    client.force_login(grader)
    url = reverse("desk_autosave", args=[seat.pk])
    with lock_held():
        given_back(client.post(url, typed))
    assert client.post(url, typed).status_code == 200
    assert Check.objects.get().note == TYPED


def test_the_api_answers_in_json_and_keeps_no_file(client, evaluation):
    token = {"Authorization": f"Bearer {issue_token(actor=OPERATOR, agent=evaluation.agent)}"}
    before = set(inbox().glob("*"))
    with lock_held():
        reply = client.post("/api/v1/agents/ada/streams/nightly", b"{}\n", "text/plain", headers=token)
    assert (reply.status_code, reply["Retry-After"]) == (503, "10")
    assert "busy" in reply.json()["detail"]
    assert not Upload.objects.exists()
    assert set(inbox().glob("*")) == before


def test_a_command_waits_on_and_so_does_a_request_that_has_stored_something():
    with waiting.brief_waits():
        with lock_held(), pytest.raises(OperationalError) as failure:
            append(OPERATOR, Event("test.noted", {}))
        assert waiting.gave_up(failure.value)
        assert append(OPERATOR, Event("test.noted", {})).seq == 0
        with lock_held(6 * BRIEF):
            assert append(OPERATOR, Event("test.noted", {})).seq == 1
    with lock_held(6 * BRIEF):
        assert append(OPERATOR, Event("test.noted", {})).seq == 2
