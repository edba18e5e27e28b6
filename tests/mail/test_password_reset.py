import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from tests.mail.steps import post_round

pytestmark = pytest.mark.usefixtures("addresses")

NEW = "a new long password"


def ask(email, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/admin/password-reset/", {"email": email}, follow=True)


def test_a_link_sets_the_password_once_and_the_second_factor_is_still_needed(smtp, client, editor):
    TOTPDevice.objects.create(user=editor)
    assert "/admin/password-reset/" in client.get("/admin/login/").text
    ask("EDITOR@example.org")
    (mail,) = post_round(smtp)
    link = re.search(r"https://index\.example\.org(/admin/password-reset/\S+)", mail.text)[1]
    assert mail.to == "editor@example.org"

    page = client.get(link).url
    assert "Choose a new password" in client.get(page).text
    assert "too short" in client.post(page, {"new_password1": "abc", "new_password2": "abc"}).text
    assert "is changed" in client.post(page, {"new_password1": NEW, "new_password2": NEW}, follow=True).text
    double_click = client.post(page, {"new_password1": NEW, "new_password2": NEW}).text
    assert ("sign in with it" in double_click, "unsuccessful" in double_click) == (True, False)
    assert "has been used" in client.get(link, follow=True).text
    assert client.get("/admin/").url.startswith("/admin/login/")
    client.post("/admin/login/", {"username": "editor", "password": NEW})
    assert client.get("/admin/").url.startswith("/admin/second-factor/")


def test_the_reply_reveals_no_account_and_one_account_gets_few_mails(smtp, grader):
    User.objects.filter(pk=grader.pk).update(is_active=False)
    emails, sent = ["nobody@example.org", "grader@example.org", *["editor@example.org"] * 5], []
    for number, email in enumerate(emails):
        assert "If that is the address" in ask(email, f"192.0.2.{number}").text
        sent += post_round(smtp)
    assert [mail.to for mail in sent] == ["editor@example.org"] * 3


def test_one_network_can_ask_only_five_times_an_hour(smtp):
    assert ["Too many" in ask("nobody@example.org").text for _try in range(6)] == [False] * 5 + [True]


@pytest.mark.browser
def test_the_link_is_below_the_sign_in_form_on_a_wide_screen(smtp, page, live_server):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{live_server.url}/admin/login/")
    link, form = page.get_by_text("Forgot your password?").bounding_box(), page.locator("form").bounding_box()
    assert link["y"] >= form["y"] + form["height"]
