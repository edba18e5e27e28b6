import re
from html import unescape
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.db import connection, models
from django.urls import reverse

from evaluations.audit.exporting import export_log
from evaluations.audit.holdings import HOLDINGS
from evaluations.audit.redaction import redact
from evaluations.audit.self_audit.running import data_problems
from evaluations.models import Answer, LabReport, TrialCheck
from evaluations.standings import ranking
from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.models import Body, Entry
from ledger.reading import log_size
from methodology.actions import draft_version
from methodology.guards import Guarded
from tests.accessibility import assert_accessible
from tests.audit.handmade import audited
from tests.audit.rich_site import MARKER, RichSite
from tests.factories import make_correction, make_evaluation, make_version, version_spec

# Text columns beside an entry that are no copy of its prose: ids, codes, hashes and facts.
CODES = {
    "trial",
    "verdict",
    "carried_verdict",
    "slug",
    "key",
    "label",
    "language",
    "time_zone",
    "marks",
    "key_hash",
    "token_digest",
}
CODES |= {"first_answers", "actor", "hash", "file_digest", "format", "figures", "spans", "claim"}
NEVER_IN_THE_LEDGER = {
    "Challenge.argument",
    "Challenge.links",
    "Challenge.contact",
    "Statement.declined_because",
    "StatementLink.sent_to",
}
# A stream's name is a fact, and a batch's warnings quote nothing.
NEVER_IN_THE_LEDGER |= {"Stream.name", "Batch.warnings"}
# It is on its way into the ledger.
NEVER_IN_THE_LEDGER |= {"OwedRedaction.reason"}
MARK = re.compile(rf"{MARKER}\d+")


def test_every_model_with_text_and_an_entry_is_listed():
    listed = {f"{holding.model.__name__}.{name}" for holding in HOLDINGS for name in holding.fields}
    due = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        if issubclass(model, Guarded) or any(field.related_model is Entry for field in model._meta.fields)
        for field in model._meta.fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not (field.choices or field.name in CODES)
    }
    assert due - NEVER_IN_THE_LEDGER == listed


def marks_in_models():
    rows = [list(model._base_manager.values_list()) for model in apps.get_models() if model is not Body]
    return set(MARK.findall(str(rows)))


def marks_in_bodies(**which):
    """A lab report counts as part of its entry's body."""
    bodies = Body.objects.filter(**which)
    reports = LabReport.objects.filter(entry__body__in=bodies)
    contents = [*bodies.values_list("content", flat=True), *reports.values_list("content", flat=True)]
    return set(MARK.findall(b"".join(contents).decode()))


def test_the_marker_reaches_every_listed_field(db):
    RichSite()
    for holding in HOLDINGS:
        # A trial gives no links.
        for name in set(holding.fields) - ({"evidence"} if holding.model is TrialCheck else set()):
            assert MARKER in str(list(holding.rows().values_list(name))), (holding.model, name)


@pytest.mark.parametrize("order", [list, reversed])
def test_each_redaction_takes_its_own_text_from_the_models_and_no_other(db, order):
    site = RichSite()
    for seq in order(range(log_size())):
        own, before = marks_in_bodies(entry=seq), marks_in_models()
        if own:
            redact(actor=OPERATOR, seqs=[seq], reason="Privacy.")
            assert before - own <= marks_in_models() <= marks_in_bodies()
    assert marks_in_models() == set()
    assert data_problems() == []
    site.withdrawn.refresh_from_db()
    assert site.withdrawn.model_labelled


def crawl(client):
    """Every public page that links lead to, in both languages."""
    waiting, pages = {"/", "/ko/", "/ledger/", "/log/bodies.jsonl", "/log/scores.json", "/api/v1/scores"}, {}
    while waiting:
        response = client.get(path := waiting.pop())
        assert response.status_code < 500, path
        pages[path] = response.getvalue().decode(errors="replace")
        links = map(unescape, re.findall(r'href="(/[^"#?]*)', pages[path]))
        waiting |= {
            link for link in links if not re.search(r"/admin/|/static/|/ko/ledger/\d", link)
        } - pages.keys()
    return pages


def database_files():
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        return [path.read_bytes() for path in database.parent.glob(f"{database.name}*")]
    with connection.cursor() as cursor:
        cursor.execute("CHECKPOINT")
        cursor.execute(
            "SELECT pg_read_binary_file(pg_relation_filepath(oid), 0, pg_relation_size(oid), true)"
            " FROM pg_class WHERE pg_relation_filepath(oid) IS NOT NULL AND NOT relisshared"
        )
        return [bytes(content or b"") for (content,) in cursor.fetchall()]


@pytest.mark.slow
def test_redacted_text_leaves_the_pages_and_the_files_while_the_log_still_verifies(
    transactional_db, client, tmp_path
):
    site = RichSite()
    LogEntry.objects.log_actions(site.editor.pk, [site.agent], CHANGE)
    export_log(tmp_path)
    saved, overalls = (tmp_path / "checkpoint").read_bytes(), [row.overall for row in ranking().ranked]
    assert MARKER in client.get(site.correction.entry.get_absolute_url()).text
    assert any(MARKER.encode() in content for content in database_files())

    size = log_size()
    redact(actor=actor_for(site.editor), seqs=range(size), reason="A court ordered it.")

    pages = crawl(client)
    assert {site.correction.entry.get_absolute_url(), "/methodology/"} <= pages.keys()
    assert [path for path, text in pages.items() if MARKER in text] == []
    assert not any(MARKER.encode() in content for content in database_files())
    assert [row.overall for row in ranking().ranked] == overalls
    export_log(tmp_path)
    assert len(audited(tmp_path, since=saved).replay.redactions.reasons) == size
    assert data_problems() == []


def test_a_refused_redaction_erases_nothing(db, grader):
    correction = make_correction(make_evaluation("Ada", "YYNN", make_version()), "b.1", "Y")
    size = log_size()
    with pytest.raises(NotAllowed):
        redact(actor=actor_for(grader), seqs=[correction.entry_id], reason="Privacy.")
    for seqs, reason in [([correction.entry_id], " "), ([correction.entry_id, 999], "Privacy.")]:
        with pytest.raises(Refused):
            redact(actor=OPERATOR, seqs=seqs, reason=reason)
    correction.refresh_from_db()
    assert (log_size(), correction.reason) == (size, "We misread the source.")


NOTE = "Ask <i>“Kim”</i>\non 555-0100."


@pytest.fixture
def repeated(db):
    """A note in two corrections, in a sealed check and in a draft methodology."""
    version = make_version()
    evaluation = make_evaluation("Ada", "YYNN", version)
    first = make_correction(evaluation, "b.1", "Y", note=NOTE, reason="First.")
    second = make_correction(evaluation, "b.2", "Y", note=f"As before: {NOTE.upper()}", reason="Second.")
    checks = [
        {"item": item, "answer": "Y", "note": NOTE if item == "a.1" else ""} for item in version.scheme.items
    ]
    draft = make_evaluation("Bob", "YYYY", version, publish=False, checks=checks)
    draft_version(actor=OPERATOR, spec=version_spec("2.0", text=NOTE))
    return first.entry_id, second.entry_id, draft.answers.get(item__key="a.1").entry_id


def test_an_editor_sees_where_else_the_text_stands_and_redacts_both(client, editor, repeated):
    first, second, _sealed = repeated
    client.force_login(editor)
    url = reverse("desk_redact", args=[first])
    page = client.get(url)
    assert [repeat.seq for repeat in page.context["repeats"]] == [second]
    assert "Methodology version: 2.0" in page.text
    assert "<i>" not in page.text

    assert "required" in client.post(url, {"also": [second], "reason": " "}).text
    done = client.post(url, {"also": [second], "reason": "It named a person."}, follow=True)
    assert "2 entries were redacted." in done.text
    assert not Answer.objects.filter(evaluation__agent__slug="ada", note__icontains="555").exists()

    size = log_size()
    assert "was erased by entry" in client.post(url, {"reason": "A second click."}).text
    assert log_size() == size


def test_an_editor_cannot_read_or_probe_a_sealed_body_but_can_redact_it(client, editor, repeated):
    first, second, sealed = repeated
    client.force_login(editor)
    url = reverse("desk_redact", args=[sealed])
    page = client.get(url)
    assert "555" not in page.text
    assert page.context["repeats"] == page.context["drafts"] == []
    found = client.get(reverse("admin:audit_redaction_changelist"), {"q": "“kim”"}).context["found"]
    assert [repeat.seq for repeat in found] == [first, second]
    probe = client.post(reverse("desk_redact", args=[first]), {"also": [sealed], "reason": "Privacy."})
    assert "also" in probe.context["form"].errors

    client.post(url, {"reason": "Privacy."})
    assert Answer.objects.get(entry=sealed).note == ""


def test_the_admin_leads_editors_to_it_and_keeps_others_out(client, editor, grader, repeated):
    search, url = reverse("admin:audit_redaction_changelist"), reverse("desk_redact", args=[0])
    assert client.get(url).status_code == 302
    client.force_login(grader)
    assert [client.get(search).status_code, client.post(url, {"reason": "x"}).status_code] == [403, 403]
    client.force_login(editor)
    assert search in client.get(reverse("admin:index")).text
    assert client.get(search, {"q": " #0 "}).url == url
    assert client.get(reverse("desk_redact", args=[10**30])).status_code == 404


def test_the_operator_is_told_of_sealed_copies_too(repeated):
    first, second, sealed = repeated
    size, output = log_size(), StringIO()
    call_command("redact", first, "--dry-run", stdout=output)
    assert re.findall(r"entry (\d+) \(", output.getvalue()) == [str(second), str(sealed)]
    assert log_size() == size
    call_command("redact", first, second, sealed, "--reason", "Privacy.")
    assert not Answer.objects.filter(note__icontains="555").exists()
    with pytest.raises(Refused, match="no entry"):
        call_command("redact", 10**30, "--dry-run")


@pytest.mark.browser
def test_the_desk_pages_are_accessible(live_server, page, client, editor, repeated):
    client.force_login(editor)
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}]
    )
    page.goto(live_server.url + reverse("admin:audit_redaction_changelist") + "?q=555")
    assert_accessible(page)
    page.get_by_role("link", name=f"Entry {repeated[0]}").click()
    assert_accessible(page)
