import pytest
from django.urls import reverse

from evaluations.models import Agent
from evaluations.sheets.reading.files import MAX_BYTES
from evaluations.standings import ranking
from ledger.actors import EDITORS
from ledger.reading import log_size
from methodology.models import Version
from methodology.versions import find_version
from tests.accessibility import assert_accessible
from tests.conftest import staff_member
from tests.factories import make_evaluation, make_version
from tests.sheets.files import MARKS, SCORES, saved, workbook_of
from tests.sheets.uploading import again, confirm, listed_problems, preview


@pytest.fixture
def url(client, editor):
    client.force_login(editor)
    return reverse("desk_import")


def published():
    return {standing.name: standing.marks for standing in ranking().ranked}


def test_only_editors_import(client, grader):
    assert client.get(reverse("desk_import")).status_code == 302
    client.force_login(grader)
    assert preview(client, reverse("desk_import"), SCORES).status_code == 403


def test_an_empty_index_starts_with_its_methodology(client, url):
    page = preview(client, url, "Axis,Item\nRecord,<b>Logs</b>", label="0.9", publish="on")
    assert "&lt;b&gt;Logs" in page.text
    assert not Version.objects.exists()
    assert confirm(client, url, page, label="0.9", publish="on").status_code == 302
    assert find_version("0.9").scheme.items == ("b-logs-b",)


def test_nothing_is_stored_until_it_is_confirmed_and_then_only_once(client, url):
    make_version()
    size = log_size()
    page = preview(client, url, saved(workbook_of(Scores=SCORES)).content, "book.xlsx", publish="on")
    assert "Will be published" in page.text
    assert (log_size(), Agent.objects.count()) == (size, 0)
    confirm(client, url, page, publish="on")
    assert published() == MARKS
    assert "imported already" in confirm(client, url, page, publish="on").text


def test_options_that_were_not_previewed_cannot_be_confirmed(client, url):
    make_version()
    page = confirm(client, url, preview(client, url, SCORES), publish="on")
    assert "something changed after this page was shown" in page.text
    assert not Agent.objects.exists()


def test_each_problem_is_shown_by_row_and_column(client, url):
    make_version()
    page = preview(client, url, SCORES.replace("a2,1,1", "a2,,0.5"))
    assert [problem[:2] for problem in listed_problems(page)] == [(3, "B"), (3, "C")]
    assert 'name="confirm"' not in page.text


def test_the_encoding_and_a_faulty_date_can_be_mended_without_uploading_again(client, url):
    make_version()
    page = preview(client, url, SCORES.replace("Aider", "가람").encode("cp949"), date="1/2/2024")
    assert "could mean more than one day" in page.text
    assert "not UTF-8 text" in again(client, url, page).text
    assert "가람" in again(client, url, page, encoding="cp949").text


def test_an_actions_refusal_is_shown(client, url):
    make_version()
    assert "lies in the future" in preview(client, url, SCORES, date="2999-01-01").text


def test_moving_the_front_page_is_announced(client, url):
    make_evaluation("Goose", "YYYY", make_version())
    make_version("2.0")
    assert "move the front page to methodology 2.0" in preview(client, url, SCORES, publish="on").text
    assert "move the front page" not in preview(client, url, SCORES).text


def test_an_upload_is_held_for_its_editor_alone(client, url):
    make_version()
    page = preview(client, url, SCORES)
    client.force_login(staff_member("second", EDITORS))
    assert "has expired" in again(client, url, page).text


def test_no_file_or_too_large_a_one_is_refused(client, url):
    assert "Choose a file." in client.post(url).text
    assert "An upload may hold 20 MB." in preview(client, url, bytes(MAX_BYTES + 1)).text


@pytest.mark.browser
@pytest.mark.django_db(transaction=True)
def test_an_editor_matches_a_name_on_screen_and_publishes(client, url, page, live_server):
    make_version()
    page.context.add_cookies(
        [{"name": name, "value": c.value, "url": live_server.url} for name, c in client.cookies.items()]
    )
    page.goto(live_server.url + url)
    content = SCORES.replace("Item b1", "Thing b1").encode()
    page.get_by_label("Files").set_input_files({"name": "may.csv", "mimeType": "text/csv", "buffer": content})
    page.get_by_label("Publish them at once").check()
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Thing b1").select_option("b.1")
    assert_accessible(page)
    page.get_by_role("button", name="Preview with these matches").click()
    page.get_by_role("button", name="Confirm and publish").wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Confirm and publish").click()
    page.get_by_text("Imported. Published: 2.").wait_for()
    assert published() == MARKS
