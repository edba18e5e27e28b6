"""Changes that follow a correction which was made while the clock ran a year ahead."""

import datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from evaluations.audit.exporting import export_log
from ledger.reading import log_size
from tests.audit.handmade import audited
from tests.factories import make_evaluation, make_version
from tests.publishing.test_correct_desk import previewed

WARNING = "clock was wrong then"


@pytest.fixture
def evaluation(db, monkeypatch):
    published = make_evaluation("Ada", "YYNN", make_version())
    ahead = timezone.now() + datetime.timedelta(days=365)
    with monkeypatch.context() as clock:
        clock.setattr(timezone, "now", lambda: ahead)
        call_command("correct", "ada", "b.1", "Y", "--reason", "We misread it.")
    return published


def test_the_command_and_verify_remark_on_the_date(evaluation, capsys, tmp_path):
    assert capsys.readouterr().err == ""
    call_command("correct", "ada", "b.1", "N", "--reason", "We were right.")
    assert WARNING in capsys.readouterr().err
    export_log(tmp_path)
    assert audited(tmp_path).replay.history.postdated == [log_size() - 1]


def test_the_desk_remarks_on_it_too(desk, evaluation):
    fields = {"a.2-answer": "N", "a.2-note": "It does not ask.", "reason": "Missed."}
    page = previewed(desk, evaluation, fields)[0]
    assert page.context["effect"]
    assert WARNING in page.text
    withdrawal = f"/admin/desk/evaluations/{evaluation.pk}/withdraw/"
    assert WARNING in desk.post(withdrawal, {"reason": "Wrong product."}, follow=True).text
