import zlib

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from evaluations.audit.exporting import export_log
from evaluations.audit.redaction import redact
from evaluations.audit.self_audit.running import data_problems
from evaluations.audit.verifier.audit import audit
from evaluations.audit.verifier.report import report
from evaluations.audit.verifier.sources import Site
from evaluations.outcomes.models import Block
from evaluations.outcomes.streams import lines, reporting
from evaluations.outcomes.streams.actions import publish_stream
from evaluations.outcomes.streams.redacting import redact_lines
from ledger.actors import OPERATOR, actor_for
from ledger.errors import Invalid, NotAllowed
from tests.audit.handmade import audited
from tests.outcomes.streams.sending import published, send, stored, timed, verdicts

SECRET = "swordfish"
LEAKY = [
    *timed("P", why="fine"),
    *timed("F", 1, why=f"bad {SECRET}", goal=SECRET, log=[SECRET], confidence=SECRET),
]


def redact_the_secret(stream):
    return redact_lines(actor=OPERATOR, stream=stream, containing=SECRET, reason="A password.")


@pytest.mark.parametrize(
    "erase",
    [
        lambda stream: call_command(
            "redact_lines", "synthetic", stream="nightly", lines="2", reason="A password."
        ),
        lambda stream: redact(
            actor=OPERATOR, seqs=[stream.batch_set.earliest("pk").entry_id], reason="A password."
        ),
    ],
    ids=["the line", "its batch's entry"],
)
def test_a_redacted_secret_is_nowhere_and_its_verdict_still_verifies(
    transactional_db, agent, client, tmp_path, erase
):
    stream = published(agent, [*LEAKY, {"ts": SECRET, "task": "t", "passed": True}])
    send(agent, timed("P", 5))
    export_log(tmp_path)
    assert SECRET in client.get("/agents/synthetic/outcomes/").text
    erase(stream)
    send(agent, [*LEAKY, {"task": "t", "passed": True}, *timed("PF", 5)])
    export_log(tmp_path)
    for url in ("/agents/synthetic/outcomes/", "/agents/synthetic/outcomes/nightly.jsonl"):
        assert SECRET.encode() not in client.get(url).getvalue()
    files = [path for folder in (tmp_path, settings.DATA_DIR) for path in folder.rglob("*") if path.is_file()]
    assert [path for path in files if SECRET.encode() in path.read_bytes()] == []
    assert SECRET not in str([upload.said for upload in stream.uploads.all()])
    assert verdicts(stream) == "PFPPF"
    assert "Outcomes of synthetic/nightly, recounted: 3 of 5 lines pass." in report(audited(tmp_path))
    assert data_problems() == []


def test_lines_redacted_while_private_are_accounted_for_when_published(agent, grader, tmp_path):
    stream = send(agent, LEAKY).stream
    with pytest.raises(NotAllowed):
        redact_lines(actor=actor_for(grader), stream=stream, numbers="1", reason="Why not.")
    assert redact_the_secret(stream) == 1
    publish_stream(actor=OPERATOR, stream=stream)
    export_log(tmp_path)
    assert audited(tmp_path).replay.streams.found["synthetic", "nightly"].erasures[0].spans == [(2, 2)]
    assert stored(stream)[0]["why"] == "fine"


def test_a_redaction_during_an_import_reaches_the_new_report(agent, monkeypatch):
    stream, analyse = published(agent, LEAKY), reporting.analyse

    def overtaken(attempts, **options):
        stale = analyse(attempts, **options)
        monkeypatch.setattr(reporting, "analyse", analyse)
        redact_the_secret(stream)
        return stale

    monkeypatch.setattr(reporting, "analyse", overtaken)
    assert SECRET.encode() not in bytes(send(agent, timed("P", 5)).stream.report)
    assert verdicts(stream) == "PFP"


@pytest.mark.parametrize(
    ("alter", "fault"),
    [
        (lambda a, b: [a, b.replace(b"false", b"true")], "2 of 2 lines pass"),
        (lambda a, b: [a], "1 of 1 lines pass"),
        (lambda a, b: [a, b, a], "more than 2 lines"),
        (lambda a, b: [b, a], "has been altered"),
        (lambda a, b: [a.replace(b"fine", b"good"), b], "has been altered"),
        (lambda a, b: [a.replace(b"t0", b"t9"), b], "has been altered"),
        (lambda a, b: [a, lines.redacted(b)], "no entry redacts it"),
        (lambda a, b: [a, b[:-1] + b',"passed":true}'], "restate its facts"),
        (lambda a, b: [a, b"[]"], "malformed"),
    ],
)
def test_altered_lines_fail_both_verify_and_the_self_audit(agent, tmp_path, alter, fault):
    published(agent, LEAKY)
    export_log(tmp_path)
    (path,) = tmp_path.glob("outcomes/*.jsonl")
    altered = b"\n".join(alter(*path.read_bytes().splitlines()))
    path.write_bytes(altered + b"\n")
    with pytest.raises(Invalid, match=fault):
        audited(tmp_path)
    Block.objects.update(content=zlib.compress(altered))
    assert fault in data_problems()[0]


def test_the_self_audit_notices_altered_figures(agent):
    published(agent, LEAKY)
    with connection.cursor() as cursor:
        cursor.execute("""UPDATE outcomes_batch SET figures = '{"pass_rate": 1}'""")
    assert "do not follow from the ledger" in data_problems()[0]


def test_a_live_site_verifies_though_a_line_is_redacted_meanwhile(live_server, agent):
    stream = published(agent, LEAKY)
    findings = audit(Site(live_server.url), progress=lambda done, size: redact_the_secret(stream))
    assert "Outcomes of synthetic/nightly, recounted: 1 of 2 lines pass." in report(findings)
