import base64

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django_otp.oath import totp

from ledger.actors import actor_for

SECOND_FACTOR = "/admin/second-factor/"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_an_editor_adds_a_grader_who_can_sign_in(editor, client):
    password = "a long enough phrase"
    form = {"username": "new", "password1": password, "password2": password, "role": "Grader"}
    assert signed_in(editor).post("/admin/auth/user/add/", form).status_code == 302
    assert client.post("/admin/login/", {"username": "new", "password": password}).status_code == 302
    actor = actor_for(User.objects.get(username="new"))
    assert (actor.is_grader, actor.is_editor) == (True, False)
    assert client.get("/admin/auth/user/").status_code == 403


def test_a_handle_outlasts_a_promotion(editor, grader):
    handle = actor_for(grader).handle
    form = {"username": "grader", "role": "Editor", "is_active": "on"}
    signed_in(editor).post(f"/admin/auth/user/{grader.pk}/change/", form)
    assert (actor_for(grader).is_editor, actor_for(grader).handle) == (True, handle)


def test_the_last_editor_stays_and_nobody_is_deleted(editor, grader):
    client = signed_in(editor)
    response = client.post(f"/admin/auth/user/{editor.pk}/change/", {"username": "editor", "role": "Editor"})
    assert "at least one active editor" in response.text
    assert client.post(f"/admin/auth/user/{grader.pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.fixture
def enrolled(editor, settings):
    """The editor's current code, already used, and their recovery codes."""
    settings.EDITORS_NEED_SECOND_FACTOR = True
    settings.OTP_TOTP_THROTTLE_FACTOR = settings.OTP_STATIC_THROTTLE_FACTOR = 0
    client = signed_in(editor)
    assert client.get("/ko/admin/").url.startswith(f"/ko{SECOND_FACTOR}")
    code = f"{totp(base64.b32decode(client.get(SECOND_FACTOR).context['secret'])):06}"
    recovery_codes = client.post(SECOND_FACTOR, {"code": code}).context["recovery_codes"]
    assert client.get("/admin/").status_code == 200
    return code, recovery_codes


def test_a_password_alone_opens_nothing_and_shows_no_secret(enrolled, editor):
    client = signed_in(editor)
    assert client.get("/admin/auth/user/").url.startswith(SECOND_FACTOR)
    for code in ("", "wrong", enrolled[0]):
        context = client.post(SECOND_FACTOR, {"code": code}).context
        assert "did not work" in context["error"]
        assert "secret" not in context
        assert "recovery_codes" not in context


def test_a_recovery_code_works_once(enrolled, editor):
    form = {"code": enrolled[1][0].upper()}
    assert signed_in(editor).post(f"{SECOND_FACTOR}?next=https://elsewhere.example/", form).url == "/admin/"
    assert signed_in(editor).post(SECOND_FACTOR, form).status_code == 200


def test_a_code_from_a_second_tab_leaves_the_recovery_codes_alone(enrolled, editor):
    client = signed_in(editor)
    for _tab in range(2):
        assert client.post(SECOND_FACTOR, {"code": enrolled[1][0]}).url == "/admin/"
    assert signed_in(editor).post(SECOND_FACTOR, {"code": enrolled[1][1]}).url == "/admin/"


def test_graders_need_no_second_factor(grader, settings):
    settings.EDITORS_NEED_SECOND_FACTOR = True
    assert signed_in(grader).get("/admin/").status_code == 200
