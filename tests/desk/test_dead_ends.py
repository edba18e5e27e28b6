"""Each page and message at the desk leaves its reader a way on."""

import base64
import re
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django_otp.oath import totp

from evaluations.grading.assigning import carry_forward
from evaluations.grading.drafting import Draft
from evaluations.grading.progress import progress_of
from evaluations.grading.settling import rule
from evaluations.page_wording import for_a_page
from ledger.actors import OPERATOR
from ledger.errors import Refused
from scripts.update_translations import CATALOGUES, read
from tests.factories import make_evaluation, make_version
from tests.grading.steps import finished, publish, row_of, save, seat_of, submit


@pytest.fixture
def desk(client, editor):
    client.force_login(editor)
    return client


def reset_sign_in(name):
    printed = StringIO()
    call_command("reset_sign_in", name, stdout=printed)
    return printed.getvalue().split()[-1]


def test_a_reset_lifts_a_lock_out_earned_under_a_mistyped_name(editor, client):
    replies = [client.post("/admin/login/", {"username": "edtor", "password": "x"}) for _ in range(5)]
    assert replies[-1].status_code == 429
    form = {"username": "editor", "password": reset_sign_in("editor")}
    assert client.post("/admin/login/", form).status_code == 302


def test_a_closed_account_gets_no_password(grader):
    grader.is_active = False
    grader.save()
    with pytest.raises(Refused, match="account is closed"):
        reset_sign_in("grader")
    grader.refresh_from_db()
    assert grader.check_password("correct horse")


def test_the_second_factor_is_linked_and_moves_to_a_new_phone(desk, editor, settings):
    settings.OTP_TOTP_THROTTLE_FACTOR = 0
    first, move = reverse("second_factor"), reverse("new_phone")

    def code_of(page, drift=0):
        return f"{totp(base64.b32decode(page.context['secret']), drift=drift):06}"

    assert first in desk.get("/admin/").text
    old = desk.get(first)
    desk.post(first, {"code": code_of(old)})
    assert move in desk.get(first).text

    new = desk.get(move)
    key = new.context["form"]["key"].value()
    refused = desk.post(move, {"key": key, "code": code_of(old)})
    assert "did not work" in refused.text
    assert refused.context["secret"] == new.context["secret"]
    assert desk.post(move, {"key": key, "code": code_of(new)}).status_code == 302

    later = Client()
    later.force_login(editor)
    assert later.get(move).url.startswith(f"{first}?")
    assert later.post(first, {"code": code_of(old, drift=1)}).status_code == 200
    assert later.post(first, {"code": code_of(new, drift=1)}).status_code == 302


def test_answers_with_no_evidence_are_confirmed_as_they_are(grader, other_grader, client):
    version = make_version()
    agent = make_evaluation("Alpha", "YNYN", version).agent
    [heir] = carry_forward(
        actor=OPERATOR, agents=[agent], version=make_version("2.0"), graders=[grader, other_grader]
    )
    seat, other = seat_of(heir, grader), seat_of(heir, other_grader)
    client.force_login(grader)
    assert "came with no evidence" in client.get(seat.get_absolute_url()).text
    save(seat, "a.2", Draft(value="Y"))
    assert row_of(seat, "a.2").problem == "Yes needs a link to the evidence."

    for each in (seat, other):
        for key, value in version.scheme.unpack("YNYN").items():
            save(each, key, Draft(value=value))
    assert [progress.done for progress in progress_of(heir.assignments.all())] == [4, 4]
    save(other, "a.1", finished("N"))
    submit(seat)
    submit(other)
    item = row_of(seat, "a.1").item
    rule(actor=OPERATOR, evaluation=heir, item=item, draft=Draft(value="Y"), reason="As before.")
    assert client.get(publish(heir).get_absolute_url()).text.count("No evidence given.") == 4


@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_message_names_an_option_on_a_page(language):
    messages = [each.id for each in read(CATALOGUES[0]) if re.search(r"--[a-z]", str(each.id))]
    assert len(messages) > 20
    with translation.override(language):
        for message in messages:
            worded = for_a_page(message)
            assert worded
            assert not re.search(r"--[a-z]|\b(date_order|passed_field)", worded)


def test_an_upload_names_the_field_that_settles_it(desk):
    make_version()
    file = SimpleUploadedFile("scores.csv", "Item,에이전트\na.1,Y\n".encode("cp949"))
    assert "name its encoding (“Encoding”)" in desk.post(reverse("desk_import"), {"file": file}).text


def test_staff_pages_leave_out_what_the_site_does_not_have(desk, grader):
    assert "LDAP" not in desk.get(f"/admin/auth/user/{grader.pk}/password/").text
    zones = desk.get(reverse("desk_settings")).text
    assert "Asia/Seoul" in zones
    assert "Factory" not in zones
