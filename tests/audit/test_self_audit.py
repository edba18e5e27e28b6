from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connections, transaction
from django.urls import reverse

from evaluations.audit import tasks
from evaluations.audit.models import SelfAudit
from evaluations.audit.redaction import redact
from evaluations.audit.self_audit import stored_log
from evaluations.audit.self_audit.running import data_problems, run_self_audit
from ledger import keystore
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size, public_key
from tests.audit.rich_site import MARKER, RichSite
from tests.factories import make_correction, make_evaluation, make_version
from tests.ledger.tampering import lift_guards, run_sql

CHECK = "(SELECT min(seq) FROM ledger_entry WHERE kind = 'check.submitted')"
SEALED = "(SELECT max(entry_id) FROM grading_check)"
TAMPERING = {
    "UPDATE evaluations_score SET overall = '99'": "is stored as 99.0, but the ledger gives 50.0",
    "UPDATE evaluations_score SET overall = '50001/1000' WHERE overall = '50'": "is not stored as the ledger",
    "UPDATE evaluations_score SET marks = 'NN'": "is not stored as the ledger",
    "UPDATE evaluations_score SET low = '1'": "is not stored as the ledger",
    "UPDATE evaluations_score SET date = '2020-01-01'": "is not stored as the ledger",
    "UPDATE evaluations_score SET overall = 'abc'": "cannot be read",
    "DELETE FROM evaluations_score WHERE correction_id IS NOT NULL": "is missing",
    "UPDATE evaluations_answer SET value = 'NA' WHERE correction_id IS NOT NULL": "stored answers of ada",
    "UPDATE evaluations_answer SET close_call = FALSE": "stored answers of ada",
    "DELETE FROM evaluations_answer WHERE correction_id IS NOT NULL": "stored answers of ada",
    "UPDATE evaluations_answer SET note = 'Other.'": "in Answer.note",
    "UPDATE evaluations_answer SET evidence = '[]'": "in Answer.evidence",
    """UPDATE evaluations_answer SET first_answers = '["Y", "Y"]'""": "in Answer.first_answers",
    "UPDATE evaluations_correction SET reason = 'Other.'": "in Correction.reason",
    "UPDATE evaluations_correction SET date = '2020-01-01'": "The Correction of entry",
    "DELETE FROM evaluations_withdrawal": "The Withdrawal of entry",
    "UPDATE evaluations_evaluation SET date = '2020-01-01'": "The Evaluation of entry",
    "UPDATE evaluations_evaluation SET abandoned_id = NULL": "The Evaluation of entry",
    "UPDATE evaluations_evaluation SET provenance = ''": "in Evaluation.provenance",
    "UPDATE evaluations_agent SET name = 'Other'": "in Agent.name",
    "UPDATE evaluations_agent SET slug = 'cy' WHERE slug = 'ada'": "The ranking that the site shows",
    "UPDATE methodology_axis SET weight = 9": "axes and items of methodology 1.0",
    "UPDATE methodology_item SET yes_when = 'Always.'": "in Item.yes_when",
    "UPDATE methodology_version SET weighting = 'items'": "The Version of entry",
    "UPDATE methodology_profile SET time_zone = 'Asia/Seoul'": "The Profile of entry",
    "UPDATE publishing_decision SET upheld = TRUE": "A stored Decision cites",
    "DELETE FROM publishing_statement": "The Statement of entry",
    "UPDATE grading_ruling SET value = 'Y'": "in Ruling.value",
    "UPDATE grading_reply SET draft_value = 'Y'": "in Reply.draft_value",
    "DELETE FROM grading_invitation": "The Invitation of entry",
    "UPDATE grading_reply SET text = 'We agree.'": "in Reply.text",
    f"UPDATE ledger_entry SET leaf = hashes WHERE seq = {CHECK}": "is not the leaf that the checkpoint signs",
    "UPDATE ledger_entry SET hashes = substr(hashes, 1, 32) WHERE seq = 1": "hashes stored with entry 1",
    "UPDATE ledger_entry SET kind = 'other' WHERE seq = 1": "columns that index entry 1",
    f"UPDATE ledger_entry SET seal = '' WHERE seq = {SEALED}": "columns that index entry",
    f"DELETE FROM ledger_body WHERE entry_id = {CHECK}": "has lost its body",
    f"DELETE FROM ledger_body WHERE entry_id = {SEALED}": "The stored body of entry",
}


def test_whatever_is_altered_by_raw_sql_is_found_and_no_text_is_quoted(db):
    RichSite()
    assert run_self_audit().problems == []
    for statement, problem in TAMPERING.items():
        with transaction.atomic():
            lift_guards()
            run_sql(statement)
            found = "\n".join(data_problems())
            transaction.set_rollback(True)
        assert problem in found, statement
        assert MARKER not in found


@pytest.fixture
def evaluation(db):
    return make_evaluation("Ada", "YYNN", make_version())


def test_an_altered_score_is_reported_to_editors_and_readers_until_it_is_mended(evaluation, client, editor):
    client.force_login(editor)

    def pages():
        return [client.get(path).text for path in ("/ledger/", reverse("admin:index"))]

    assert all("has not run yet" in page for page in pages())
    run_sql("UPDATE evaluations_score SET overall = '99'")
    tasks.self_audit.delay()
    assert all("self-audit failed" in page and "is stored as 99.0" in page for page in pages())
    with pytest.raises(Refused, match=r"is stored as 99\.0"):
        call_command("self_audit")

    run_sql("UPDATE evaluations_score SET overall = '50'")
    call_command("self_audit")
    assert all("self-audit passed" in page for page in pages())
    assert SelfAudit.objects.count() == 1


def test_redacted_text_that_has_come_back_is_found(evaluation):
    redact(actor=OPERATOR, seqs=[make_correction(evaluation, "b.1", "Y").entry_id], reason="Privacy.")
    run_sql("UPDATE evaluations_correction SET reason = 'We misread the source.'")
    assert "was redacted, yet is still stored" in data_problems()[0]


def test_lost_safeguards_are_reported_without_naming_files(evaluation):
    lift_guards()
    keystore.secret_path(public_key()).unlink()
    triggers, key = run_self_audit().problems
    assert "triggers" in triggers
    assert key.startswith("Publishing has stopped")
    assert "/" not in key


def test_it_neither_blocks_an_editor_nor_trips_over_what_they_publish(
    transactional_db, evaluation, monkeypatch
):
    def correct():
        make_correction(evaluation, "b.1", "Y")
        connections.close_all()

    def meanwhile():
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(correct).result(timeout=30)
        return []

    size = log_size()
    monkeypatch.setattr(stored_log, "index_problems", meanwhile)
    result = run_self_audit()
    assert (result.size, result.problems, log_size()) == (size, [], size + 1)
