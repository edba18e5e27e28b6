import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from evaluations.grading.inheriting import answers_by_key, last_evaluation
from evaluations.inbox.listing import inbox
from evaluations.models import Evaluation
from evaluations.publishing.actions import publish_evaluation, withdraw_evaluation
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation
from tests.ranking.pages import Page
from tests.releases.steps import origins, release
from tests.tried.reports import edited, flatter, report_for

URL = "/admin/desk/agents/ada/release/"


@pytest.fixture
def send(client, editor, first):
    client.force_login(editor)

    def send(fields, report=None):
        file = {"file": SimpleUploadedFile("report.json", report)} if report else {}
        return Page(client.post(URL, fields | file, follow=True).content, "html.parser")

    return send


def pressed(page, button):
    """What the page adds to the typing when this button is pressed."""
    return {name: page.select_one(f"[name={name}]")["value"] for name in ("kept", button)}


def test_a_report_is_previewed_and_published_with_one_upload(send, first, read):
    assert URL in read(reverse("desk_agent", args=[first.agent_id])).links()
    size, report = log_size(), report_for(version="2.0", boundary="pass", publishing="inconclusive")
    preview = send({}, report)
    assert log_size() == size
    assert preview.words("#preview .desk-list > li > span") == ["No → Yes Tried"]
    assert preview.words("#preview .stats dd") == ["1", "1", "2"]
    assert preview.words("#preview tbody tr") == ["Ada 1 1 50.0 75.0"]
    assert "Published: Ada 2.0" in send(pressed(preview, "publish")).says("body")
    second = last_evaluation(first.agent)
    assert bytes(second.report.content) == report
    assert origins(second).keys() == {"a.1", "b.2"}


def test_a_draft_shows_what_moved_before_it_is_published(send, first, read):
    typed = {"product_version": "2.0", "b.2-answer": "N", "b.2-note": "It has gone."}
    assert "It is a new release" in send(typed | pressed(send(typed), "draft")).says()
    page = read(reverse("desk_publish"), evaluations=Evaluation.objects.get(entry=None).pk)
    assert "Item b2 It has gone. Yes → Not shown" in page.says()
    assert "already being graded" in send(typed).says()


def test_confirming_an_answer_keeps_its_grounds_and_no_field_makes_one_tried(send, first):
    typed = {
        "product_version": "2.0",
        "b.2-answer": "Y",
        "b.2-verdict": "pass",
        "b.2-carried_verdict": "pass",
    }
    send(typed | pressed(send(typed), "publish"))
    answer = answers_by_key(last_evaluation(first.agent).pk)["b.2"]
    assert (answer.note, answer.basis, answer.is_carried) == ("In the manual.", "read", False)


@pytest.mark.parametrize(
    ("typed", "report", "told"),
    [
        ({}, None, "Name the product version"),
        ({"product_version": "2.0", "a.1-answer": "Y"}, None, "Yes needs a link"),
        ({"product_version": "2.0", "a.1-note": "Changed."}, None, "Choose the answer that you found"),
        ({"product_version": "2.0"}, report_for(), "report is of version 1.0"),
        ({}, report_for("bob"), "report is of the agent “bob”"),
        ({}, edited(report_for(), flatter), "do not follow from its observations"),
        ({"kept": "not signed"}, None, "Choose the file again"),
    ],
    ids=range(7),
)
def test_bad_input_is_named_and_stores_nothing(send, typed, report, told):
    size = log_size()
    assert told in send(typed | {"publish": ""}, report).says()
    assert log_size() == size


def test_only_what_was_previewed_is_published(send, first):
    typed = {"product_version": "2.0"}
    seen = pressed(send(typed), "publish")
    assert "What is graded: Ada 2.1" in send({"product_version": "2.1"} | seen).says()
    make_correction(first, "b.2", "N", note="It has gone.")
    again = send(typed | seen)
    assert "Item b2: Not shown. It has gone." in again.says()
    assert Evaluation.objects.count() == 1
    for _tab in range(2):
        page = send(typed | pressed(again, "publish"))
    assert "Nothing is new" in page.says()
    assert Evaluation.objects.count() == 2


def test_an_agent_with_nothing_published_is_sent_to_start_an_evaluation(send, client, version):
    make_evaluation("Bob", "YYYY", version, publish=False)
    assert client.get(reverse("start_release", args=["bob"])).url == reverse("desk_start")


def test_a_withdrawal_names_the_releases_that_rest_on_it(send, first, read):
    release(first, "2.0", None)
    assert "their source is withdrawn: Ada 2.0" in read(reverse("desk_withdraw", args=[first.pk])).says()


def test_the_preview_warns_that_the_agent_leaves_the_lab_or_that_a_trial_gives_way(send):
    page = send({"product_version": "2.0", "a.1-answer": "N", "a.1-note": "It no longer asks."})
    assert "will leave the lab" in page.says("#preview")
    assert "Read, in place of a trial" in page.says("#preview")
    assert "will leave the lab" not in send({}, report_for(version="2.0")).says("#preview")


def test_the_same_version_keeps_its_age_and_its_trials(first):
    second = release(first, "1.0", day(5), {"b.2": "N"})
    assert second.released == first.released == datetime.date(2023, 12, 1)
    with pytest.raises(Refused, match="tried on this very version"):
        release(second, "1.0", day(6), {"a.2": "Y"})
    assert release(second, "2.0", day(6), {"a.2": "Y"}).released is None


def test_a_release_waits_in_the_inbox_once_its_source_is_withdrawn(first):
    def waiting():
        return [(row.title, row.detail[-2:]) for row in inbox() if row.kind == "Source withdrawn"]

    third = release(release(first, "2.0", day(5)), "3.0", day(6), {"b.2": "N"})
    assert waiting() == []
    withdraw_evaluation(actor=OPERATOR, evaluation=first, reason="Void.")
    assert waiting() == [("Ada 3.0", "3.")]
    draft = release(third, "3.0", None, trials={}, publish=False)
    assert waiting() == []
    publish_evaluation(actor=OPERATOR, evaluation=draft)
    assert waiting() == []
