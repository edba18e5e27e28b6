"""The declarations of the kinds of entry, against the verifier, the manual and the rest of the source."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from evaluations.audit.redaction import redact
from evaluations.audit.self_audit import copies
from evaluations.audit.self_audit.running import data_problems
from evaluations.audit.self_audit.stored_log import replay_stored_log
from evaluations.audit.verifier.history import SEALED_KINDS
from evaluations.audit.verifier.replay import PLAIN_KINDS, Replay
from evaluations.audit.verifier.streams import lines_path
from evaluations.entries import ANSWERS
from evaluations.grading.entries import GRADER_UNASSIGNED
from evaluations.models import Answer, CheckContent, Evaluation
from evaluations.outcomes.entries import BATCH_PUBLISHED
from evaluations.specs import Details
from ledger.actors import OPERATOR
from ledger.continuing import continue_log
from ledger.models import Entry
from ledger.reading import log_size
from ledger.records import records
from scripts import write_kinds
from tests.audit.rich_site import RichSite
from tests.factories import make_correction, make_evaluation, make_version

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ("trustindex", "selfcheck", "evaluations", "methodology", "desk", "ledger", "templates", "static")
# The browser's verifier, and the two names that the log's own code shares with `verify`.
VERIFIERS = ("evaluations/audit/verifier/", "static/audit/checks.js", "ledger/formats/kinds.py")


def test_the_verifier_knows_the_declared_kinds_and_no_others():
    assert Replay().rules.keys() | PLAIN_KINDS == records().keys()
    assert {kind for kind, record in records().items() if record.sealed} == SEALED_KINDS
    assert BATCH_PUBLISHED.attachment.path.format(seq=7) == lines_path(7)


def test_the_manuals_table_is_the_declarations():
    assert write_kinds.PAGE.read_text() == write_kinds.page(), "run make reference"
    assert all(f"| `{kind}` |" in write_kinds.page() for kind in records())


def test_a_kinds_name_stands_only_in_its_declaration_and_the_verifier():
    named = re.compile(rf"""["'=]({"|".join(map(re.escape, records()))})["'#&]""")
    files = [
        path for top in SOURCE for end in ("py", "html", "js") for path in (ROOT / top).rglob(f"*.{end}")
    ]
    found = [
        (kind, path.name)
        for path in files
        if not path.relative_to(ROOT).as_posix().startswith(VERIFIERS)
        for kind in named.findall(path.read_text())
    ]
    declared_by_name = records().keys() - {"entry.redacted", "log.continued"}
    assert sorted(found) == sorted((kind, "entries.py") for kind in declared_by_name)


def test_a_sentence_names_only_its_own_facts():
    for record in records().values():
        # A page finds the agent from the evaluation.
        known = {*record.facts, *(["agent"] if "evaluation" in record.facts else [])}
        assert set(re.findall(r"%\((\w+)\)s", str(record.sentence))) <= known, record.kind


def test_every_declared_kind_is_written_with_its_declared_keys_and_passes_the_audit(db):
    site = RichSite()
    redact(actor=OPERATOR, seqs=[site.abandoned.started_id], reason="Privacy.")
    continue_log(actor=OPERATOR, reason="The key was lost.")
    written = Entry.objects.filter(body__isnull=False).select_related("body")
    assert {entry.kind for entry in written} == records().keys()
    for entry in written:
        record = records()[entry.kind]
        assert entry.facts.keys() <= record.facts.keys()
        assert json.loads(bytes(entry.body.content)).keys() == {*record.texts, *record.codes, "actor", "salt"}
    replay = replay_stored_log()
    assert (replay.size, replay.unknown_kinds, data_problems()) == (log_size(), {}, [])


@pytest.mark.parametrize("body", [{}, {"grader": "grader-1", "undeclared": 1}])
def test_an_action_must_give_exactly_the_declared_keys(body):
    with pytest.raises(TypeError, match="not declared or not given"):
        GRADER_UNASSIGNED.event(Evaluation(), {"evaluation": 1, "agent": "ada"}, **body)


def test_an_entry_that_is_older_than_a_field_stands_for_its_default(db, monkeypatch):
    make_correction(make_evaluation("Ada", "YYNN", make_version()), "b.1", "Y")

    def problems(**older):
        # No entry has this key, and every row has “en” in its column.
        codes = {**ANSWERS.codes, "newer": "evaluation__language"}
        monkeypatch.setattr(copies, "COPIES", [replace(ANSWERS, codes=codes, older=older)])
        return list(copies.prose_problems())

    assert len(problems()) == len(problems(newer="ko")) == Answer.objects.count() == 5
    assert problems(newer="en") == []


def test_a_checks_columns_are_its_value_and_its_details_with_the_same_defaults():
    defaults = {column.name: column.get_default() for column in CheckContent._meta.fields}
    assert defaults == {"value": "", **Details().model_dump()}


def test_an_attached_file_is_withheld_until_its_row_is_published(db, client, monkeypatch):
    RichSite()
    seq = Entry.objects.get(kind=BATCH_PUBLISHED.kind).seq
    assert client.get(f"/log/outcomes/{seq}.jsonl").getvalue().count(b"\n") == 3
    assert client.get(f"/log/outcomes/{seq - 1}.jsonl").status_code == 404

    later = replace(BATCH_PUBLISHED.attachment, published_by="stream__erasure__entry")
    record = replace(BATCH_PUBLISHED, attachment=later)
    opening = Entry.objects.get(kind="lines.redacted").seq
    assert [record.public_files(size).count() for size in (opening, opening + 1)] == [0, 1]
