"""Mail against a server that is down, slow or choosy."""

import datetime
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import requests
from aiosmtpd.smtp import AuthResult
from bs4 import BeautifulSoup
from django.core.management import call_command
from django.db import connections
from django.utils import timezone

from desk.background import run_apart
from desk.mail import drop_old_mail
from desk.models import Mail
from ledger.errors import Refused
from tests.journeys.busy_site import client_of
from tests.mail.steps import declined, post_round
from tests.processes import Site, free_port, wait_for
from tests.publishing.sending import make_challenge
from trustindex.mail.sending import MOST_REFUSALS, send_waiting


def test_a_server_that_is_down_loses_nothing_and_the_desk_says_so(smtp, evaluation, editor):
    smtp.stop()
    declined(evaluation)
    for _try in range(MOST_REFUSALS + 1):
        with pytest.raises(Refused, match=r"1 mail not sent.*Connection refused"):
            call_command("send_mail")
    assert "Connection refused" in client_of(editor).get("/admin/").text
    smtp.start()
    assert send_waiting() == 0, "the next try is not due yet"
    Mail.objects.update(next_try=timezone.now())
    assert (send_waiting(), send_waiting(), len(smtp.take())) == (1, 0, 1)
    assert "stuck-mail" not in client_of(editor).get("/admin/").text


def test_the_desk_says_when_nothing_sends(smtp, evaluation, editor):
    declined(evaluation)
    assert "stuck-mail" not in client_of(editor).get("/admin/").text
    Mail.objects.update(queued=timezone.now() - datetime.timedelta(hours=1))
    assert "trustindex send_mail" in client_of(editor).get("/admin/").text


def test_a_refused_address_blocks_no_other_and_is_given_up_in_the_end(smtp, evaluation, editor, caplog):
    smtp.replies = {"gone@example.org": "550 No gone@example.org here", "full@example.org": "452 Later"}
    gone, full, _fine = (declined(evaluation, f"{name}@example.org") for name in ("gone", "full", "fine"))
    assert [mail.to for mail in post_round(smtp)] == ["fine@example.org"]
    notice = BeautifulSoup(client_of(editor).get("/admin/").text, "html.parser").select_one("#stuck-mail")
    assert [link["href"] for link in notice("a")] == [f"/admin/desk/challenges/{gone.challenge_id}/"]
    for _try in range(MOST_REFUSALS):
        post_round(smtp)
    assert [mail.about for mail in Mail.objects.all()] == [full.challenge_id]
    assert "550" in caplog.text
    assert "gone@" not in caplog.text


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_the_password_is_used_and_never_shown(smtp, evaluation, settings, caplog):
    def check(server, session, envelope, mechanism, login):
        echo = f"535 {login.password.decode()} is wrong"
        return (
            AuthResult(success=True)
            if login.password == b"right"
            else AuthResult(success=False, handled=False, message=echo)
        )

    smtp.stop()
    smtp.start(authenticator=check, auth_require_tls=False)
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "index", "hunter2"
    declined(evaluation)
    assert post_round(smtp) == []
    assert Mail.objects.get().problem == "SMTPAuthenticationError 535"
    assert not [
        record for record in caplog.records if record.name != "mail.log" and "hunter2" in record.message
    ]
    settings.EMAIL_HOST_PASSWORD = "right"
    assert len(post_round(smtp)) == 1


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_mail_once(smtp, evaluation):
    readers = [f"reader{number}@example.org" for number in range(6)]
    for reader in readers:
        declined(evaluation, reader)
    with ThreadPoolExecutor() as pool:
        list(pool.map(run_apart, [partial(send_waiting, at_once=each) for each in (True, False) * 2]))
    assert [mail.to for mail in smtp.take()] == readers


@pytest.mark.django_db(transaction=True)
def test_a_page_can_write_while_the_server_is_being_talked_to(smtp, evaluation):
    async def take_after_a_challenge(*details):
        make_challenge(evaluation)
        connections.close_all()
        return "250 OK"

    smtp.stop()
    smtp.handle_DATA = take_after_a_challenge
    smtp.start()
    declined(evaluation)
    assert send_waiting() == 1


def test_a_restore_keeps_only_recent_mail(smtp, evaluation):
    declined(evaluation, "old@example.org")
    Mail.objects.update(queued=timezone.now() - datetime.timedelta(days=2))
    declined(evaluation, "recent@example.org")
    drop_old_mail()
    assert [mail.to for mail in post_round(smtp)] == ["recent@example.org"]


@pytest.mark.slow
@pytest.mark.parametrize("with_celery", [False, pytest.param(True, marks=pytest.mark.deployment)])
def test_a_running_site_sends_by_itself(smtp, tmp_path, with_celery):
    settings = {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}", "EMAIL_FROM": "Us <us@example.org>"}
    if with_celery:
        port = free_port()
        settings |= {"REDIS_URL": f"redis://127.0.0.1:{port}/0", "TRUSTINDEX_URL": "http://index.example.org"}
    with Site(tmp_path, **settings) as site:
        url, browser = site.serve("--empty"), requests.Session()
        if with_celery:
            site.start(shutil.which("redis-server"), "--save", "", "--bind", "127.0.0.1", "--port", port)
            site.start("celery", "-A", "trustindex.celery", "worker", "--beat", "--concurrency", 1)
        site.run("shell", "-c", "User.objects.update(email='e@example.org')")
        browser.get(f"{url}/admin/password-reset/")
        form = {"email": "e@example.org", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post(f"{url}/admin/password-reset/", form)
        (mail,) = wait_for(smtp.take, "the mail")
    assert (mail.to, mail["From"]) == ("e@example.org", "Us <us@example.org>")
    assert f"{settings.get('TRUSTINDEX_URL', url)}/admin/password-reset/" in mail.text
