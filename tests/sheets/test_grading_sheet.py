import csv
import hashlib
import io

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from evaluations.agents import register_agent
from evaluations.drafts import start_evaluation
from evaluations.grading.assigning import assign_grader
from evaluations.grading.checks import save_check, submit_checks
from evaluations.grading.drafting import Draft
from evaluations.sheets.writing import csv_bytes
from evaluations.specs import AgentSpec, SubjectSpec
from ledger.actors import OPERATOR, actor_for
from ledger.reading import log_size
from tests.factories import make_version
from tests.sheets.files import saved
from tests.sheets.uploading import confirm, listed_problems, preview

AWKWARD = Draft(
    value="Y",
    note='=HYPERLINK("x")\n-"한글"; \x07',
    evidence=[{"url": "https://a.example/end.", "archived": "https://old.example/1"}, {"url": "half-typed"}],
    close_call=True,
)


@pytest.fixture
def seats(client, grader, other_grader):
    agent = register_agent(actor=OPERATOR, spec=AgentSpec(name="가람"))
    evaluation = start_evaluation(actor=OPERATOR, agent=agent, version=make_version(), subject=SubjectSpec())
    client.force_login(grader)
    return [
        assign_grader(actor=OPERATOR, evaluation=evaluation, grader=user) for user in (grader, other_grader)
    ]


@pytest.fixture
def seat(seats):
    return seats[0]


def upload_url(seat):
    return reverse("desk_grading_sheet_upload", args=[seat.pk])


def download(client, seat, **query):
    return client.get(reverse("desk_grading_sheet", args=[seat.pk]), query)


def drafts(seat):
    return {check.item.key: Draft.of(check) for check in seat.checks.all()}


def save(seat, key, draft):
    item, seen = seat.evaluation.version.item_set.get(key=key), drafts(seat).get(key, Draft()).fingerprint
    save_check(actor=actor_for(seat.grader), assignment=seat, item=item, draft=draft, seen=seen)


def edited(sheet, key, **cells):
    rows = list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))
    for heading, text in cells.items():
        next(row for row in rows if row[1] == key)[rows[0].index(heading)] = text
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def upload(client, seat, content):
    page = preview(client, upload_url(seat), content)
    assert confirm(client, upload_url(seat), page).status_code == 302
    return page


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("draft", [Draft(), AWKWARD])
def test_a_sheet_that_comes_back_unedited_changes_nothing(client, seat, extension, draft):
    save(seat, "a.1", draft)
    page = preview(client, upload_url(seat), download(client, seat, format=extension).content)
    assert (page.context["outcome"], page.context["notices"]) == ({"changes": []}, [])


def test_no_cell_runs_as_a_formula(client, seat):
    save(seat, "a.1", AWKWARD)
    response = download(client, seat)
    sheet = load_workbook(io.BytesIO(response.content)).active
    assert (sheet["H2"].value[:10], sheet["H2"].data_type) == ("=HYPERLINK", "s")
    assert "no-store" in response["Cache-Control"]
    assert b"\"'=HYPERLINK" in download(client, seat, format="csv").content


def test_a_workbook_fills_the_draft_once_confirmed_and_stays_out_of_the_ledger(client, seat):
    workbook, size = load_workbook(io.BytesIO(download(client, seat).content)), log_size()
    links = "https://a.example/1 (archived: https://old.example/1)\nhttps://a.example/2"
    for cell, text in {"G2": "yes", "I2": links, "J2": "Y", "G3": "N/A", "H4": "Still looking"}.items():
        workbook.active[cell] = text
    page = preview(client, upload_url(seat), saved(workbook).content)
    assert drafts(seat) == {}
    confirm(client, upload_url(seat), page)
    evidence = [
        {"url": "https://a.example/1", "archived": "https://old.example/1"},
        {"url": "https://a.example/2"},
    ]
    assert drafts(seat) == {
        "a.1": Draft(value="Y", evidence=evidence, close_call=True),
        "a.2": Draft(value="NA"),
        "b.1": Draft(note="Still looking"),
    }
    assert log_size() == size


def test_editing_one_cell_keeps_the_rest_of_the_row_exactly(client, seat):
    save(seat, "a.1", AWKWARD)
    upload(client, seat, edited(download(client, seat, format="csv").content, "a.1", Answer="N"))
    assert drafts(seat)["a.1"] == AWKWARD.model_copy(update={"value": "N"})


def test_a_sheet_of_ones_own_may_answer_some_items_and_leave_their_notes(client, seat):
    save(seat, "a.1", Draft(value="N", note="Looked in the docs"))
    upload(client, seat, csv_bytes([["Item", "Answer"], ["Item a1", "Y"], ["Item b2", ""]]))
    assert drafts(seat) == {"a.1": Draft(value="Y", note="Looked in the docs")}


def test_an_old_sheet_replaces_a_newer_answer_only_where_it_was_edited_and_says_so(client, seat):
    save(seat, "a.1", Draft(value="N"))
    sheet = download(client, seat, format="csv").content
    for key in ("a.1", "a.2"):
        save(seat, key, Draft(value="Y"))
    page = upload(client, seat, edited(sheet, "a.2", Answer="N"))
    assert "Replaces an edit made since the download" in page.text
    assert drafts(seat) == {"a.1": Draft(value="Y"), "a.2": Draft(value="N")}


@pytest.mark.parametrize(
    ("cells", "changes"),
    [
        ({"Close call": "Y"}, {"close_call": True}),
        ({"Evidence": "https://a.example/1"}, {"evidence": [{"url": "https://a.example/1"}]}),
    ],
)
def test_an_edited_cell_leaves_newer_work_in_the_rest_of_its_row(client, seat, cells, changes):
    save(seat, "a.1", Draft(value="N", note="Old"))
    sheet = download(client, seat, format="csv").content
    save(seat, "a.1", Draft(value="Y", note="Newer"))
    page = upload(client, seat, edited(sheet, "a.1", **cells))
    assert "Replaces an edit" not in page.text
    assert drafts(seat) == {"a.1": Draft(value="Y", note="Newer", **changes)}


def test_a_sheet_with_the_first_releases_marks_leaves_newer_work_in_unedited_rows(client, seat):
    mark = hashlib.sha256(repr(("N", "", "", "")).encode()).hexdigest()[:8]
    sheet = edited(
        download(client, seat, format="csv").content, "a.1", Answer="N", Revision=f"a{seat.pk}-{mark}"
    )
    save(seat, "a.1", Draft(value="Y"))
    assert preview(client, upload_url(seat), sheet).context["outcome"] == {"changes": []}


def test_a_stale_preview_does_not_overwrite_a_newer_answer(client, seat):
    page = preview(client, upload_url(seat), "Item,Answer\na.1,N")
    save(seat, "a.1", Draft(value="Y"))
    assert "Item a1, in your draft: Yes" in confirm(client, upload_url(seat), page).text
    assert drafts(seat)["a.1"].value == "Y"


def test_one_faulty_answer_stops_the_whole_sheet(client, seat):
    page = preview(client, upload_url(seat), "Item,Answer\na.1,Y\na.2,0.5")
    assert [problem[:2] for problem in listed_problems(page)] == [(3, "B")]
    assert drafts(seat) == {}


def test_nobody_else_reaches_a_graders_sheet(client, seats, editor):
    mine, theirs = seats
    save(theirs, "a.1", Draft(value="N", note="Their secret"))
    assert b"secret" not in download(client, mine, format="csv").content
    for user in (mine.grader, editor):
        client.force_login(user)
        assert download(client, theirs).status_code == 404
        assert preview(client, upload_url(theirs), "Item,Answer\na.1,Y").status_code == 404


def test_a_sheet_for_another_assignment_is_refused(client, seats):
    sheet = edited(download(client, seats[0], format="csv").content, "a.1", Answer="Y")
    client.force_login(seats[1].grader)
    assert listed_problems(preview(client, upload_url(seats[1]), sheet)) == [
        (2, "K", "this sheet belongs to another assignment")
    ]


def test_submitted_answers_cannot_be_changed_by_a_sheet(client, seat):
    upload(client, seat, "Item,Answer\na.1,NA\na.2,NA\nb.1,NA\nb.2,NA")
    submit_checks(actor=actor_for(seat.grader), assignment=seat)
    page = preview(client, upload_url(seat), "Item,Answer\na.1,Y")
    assert "You have submitted" in page.context["refusal"]
    assert drafts(seat)["a.1"].value == "NA"
