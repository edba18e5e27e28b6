"""Requests while another connection really holds the write lock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from desk import once
from desk.models import Mail
from desk.private_links import new_token
from evaluations.grading.models import Check
from evaluations.models import Agent, Evaluation
from evaluations.nominations.models import Nomination
from evaluations.outcomes.models import Upload
from evaluations.outcomes.streams.actions import issue_token
from evaluations.outcomes.streams.receiving import inbox
from evaluations.publishing.models import Challenge
from ledger import waiting
from ledger.actors import OPERATOR
from ledger.writing import Event, action, append
from tests.factories import make_evaluation, make_version
from tests.grading.steps import row_of, seat_of, start
from tests.tried.reports import make_tried, make_tried_version, report_for

pytestmark = pytest.mark.django_db(transaction=True)
TYPED = 'The <b>manual</b> says "so".'
BRIEF = 0.05


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    shorten_waits(monkeypatch)


def shorten_waits(monkeypatch):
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


def test_a_write_outside_any_action_also_ends_the_brief_waits(editor):
    if connection.vendor != "sqlite":
        pytest.skip("Only there does such a write need the lock.")
    with waiting.brief_waits():
        User.objects.update(first_name="Stored")
        with lock_held(6 * BRIEF):
            assert User.objects.update(last_name="Too") == 1


def test_a_failure_after_something_was_stored_is_not_called_busy():
    with waiting.brief_waits():
        with lock_held(), pytest.raises(OperationalError) as failure:
            append(OPERATOR, Event("test.noted", {}))
        append(OPERATOR, Event("test.noted", {}))
        assert not waiting.gave_up(failure.value)


def test_a_double_click_that_is_half_refused_acts_once(strict, editor):
    strict.force_login(editor)
    url = "/admin/desk/agents/add/"
    typed = form_of(strict.get(url)) | {"name": "Ada"}
    with lock_held():
        busy = strict.post(url, typed)
    other_half = strict.post(url, typed)
    assert strict.post(url, given_back(busy)).get("Location") == other_half.url


def test_a_form_that_got_its_receipt_but_not_the_lock_can_be_sent_again(strict, editor, monkeypatch):
    strict.force_login(editor)
    url = "/admin/desk/agents/add/"
    typed, first_reply = form_of(strict.get(url)) | {"name": "Ada"}, once._first_reply
    with ExitStack() as lock, monkeypatch.context() as patch:
        patch.setattr(
            once, "_first_reply", lambda *args: lock.enter_context(lock_held()) or first_reply(*args)
        )
        given_back(strict.post(url, typed))
    assert strict.post(url, typed).status_code == 302
    assert Agent.objects.get().name == "Ada"


def with_file_again(busy, name, content):
    """An optional file must not be left out in silence."""
    chooser = "form[enctype='multipart/form-data'] input[type=file][required]"
    assert BeautifulSoup(busy.text, "html.parser").select_one(chooser)["name"] == name
    assert "Choose again: report.json" in busy.text
    return given_back(busy) | {name: SimpleUploadedFile("report.json", content)}


def test_a_nomination_asks_for_its_report_again(strict):
    report = report_for("newcomer")
    typed = form_of(strict.get("/nominate/")) | {"name": "New", "links": "https://example.org/"}
    with lock_held():
        busy = strict.post("/nominate/", typed | {"report": SimpleUploadedFile("report.json", report)})
    assert not Nomination.objects.exists()
    assert strict.post("/nominate/", with_file_again(busy, "report", report)).status_code == 302
    assert Nomination.objects.get().report


def test_a_release_asks_for_its_report_again_and_keeps_it_after_the_preview(client, editor):
    make_tried("Ada", make_tried_version(), checks=[{"item": "b.2", "answer": "N", "note": "None."}])
    client.force_login(editor)
    url, report = "/admin/desk/agents/ada/release/", report_for(version="2.0")
    with lock_held():
        busy = client.post(url, {"once": new_token(), "file": SimpleUploadedFile("report.json", report)})
    preview = BeautifulSoup(client.post(url, with_file_again(busy, "file", report)).text, "html.parser")
    pressed = {name: preview.select_one(f"[name={name}]")["value"] for name in ("once", "kept", "publish")}
    with lock_held():
        busy = client.post(url, pressed)
    assert Evaluation.objects.count() == 1
    assert client.post(url, given_back(busy)).status_code == 302
    assert bytes(Evaluation.objects.get(product_version="2.0").report.content) == report


def test_a_password_can_be_reset_once_the_lock_is_free(strict, editor, settings):
    settings.SENDS_MAIL = True
    User.objects.update(email="editor@example.org")
    editor.refresh_from_db()
    url = reverse("forgot_password")
    typed = form_of(strict.get(url)) | {"email": editor.email}
    with lock_held():
        busy = strict.post(url, typed)
    assert not Mail.objects.exists()
    assert given_back(busy)["email"] == editor.email

    user = urlsafe_base64_encode(str(editor.pk).encode())
    link = reverse("new_password", args=[user, default_token_generator.make_token(editor)])
    passwords = dict.fromkeys(("new_password1", "new_password2"), "a new long password")
    # On PostgreSQL, the rest needs no lock.
    if connection.vendor == "sqlite":
        with lock_held(3):
            assert strict.get(link).status_code == 503
        typed = form_of(strict.get(page := strict.get(link).url))
        with lock_held():
            busy = strict.post(page, typed | passwords)
        assert "a new long password" not in busy.text
        assert strict.post(page, given_back(busy) | passwords).status_code == 302
        assert User.objects.get().check_password("a new long password")
