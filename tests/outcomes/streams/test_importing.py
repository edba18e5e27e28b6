import json

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.models import Block, Upload, inbox
from evaluations.outcomes.streams import jobs, lines, receiving, reporting, store
from evaluations.outcomes.streams.actions import discard_stream, publish_stream
from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.models import Entry
from ledger.reading import log_size
from tests.outcomes.ledgers import as_line, report_on, tries, written
from tests.outcomes.simulating import eventful_ledger
from tests.outcomes.streams.sending import as_bytes, published, receive, send, stored, timed, verdicts

FIRST = timed("PFP")
SECOND = timed("FP", 3)
AS_CSV = "task;passed;ts\n" + "".join(f"{x['task']};{x['passed']};{x['ts']}\n" for x in FIRST + SECOND)
AT_ONCE = {"ts": "2026-01-01T00:00:00Z"}


def junit(name, seconds):
    case = f'<testcase name="{name}" time="{seconds}"/><testcase name="b"><failure message="no"/></testcase>'
    return f"<testsuite>{case}</testsuite>"


@pytest.mark.parametrize(
    ("files", "due"),
    [
        pytest.param([FIRST, FIRST], "PFP", id="the same file"),
        pytest.param([FIRST, FIRST + SECOND], "PFPFP", id="grown"),
        pytest.param([FIRST, FIRST + SECOND, FIRST], "PFPFP", id="an earlier file again"),
        pytest.param([FIRST, AS_CSV], "PFPFP", id="grown, and saved as CSV"),
        pytest.param([FIRST, (FIRST + SECOND)[::-1]], "PFPPF", id="newest first"),
        pytest.param([FIRST, timed("PFP", why="tidied")], "PFP", id="other texts"),
        pytest.param([FIRST, SECOND], "PFPFP", id="rotated"),
        pytest.param([FIRST, SECOND, SECOND + timed("F", 5)], "PFPFPF", id="rotated, then grown"),
        pytest.param([FIRST, SECOND, FIRST + SECOND + timed("F", 5)], "PFPFPF", id="rotated, then joined"),
        pytest.param(
            [tries("a", "F", **AT_ONCE), tries("b", "P", **AT_ONCE)], "FP", id="rotated in a second"
        ),
        pytest.param([tries("a", "PP"), tries("a", "PPPF")], "PPPF", id="exact repeats with no times"),
        pytest.param([as_bytes(FIRST)[:-9], FIRST], "PFP", id="a torn line that arrives whole"),
        pytest.param([junit("a", 1), junit("a", 2), junit("a", 1)], "PFPF", id="another tool's runs"),
        pytest.param([FIRST, junit("a", 1), FIRST + SECOND], "PFPPFFP", id="a run between"),
    ],
)
def test_a_stream_takes_each_line_once(agent, files, due):
    uploads = [send(agent, file) for file in files]
    assert {upload.state for upload in uploads} == {"done"}
    assert verdicts(uploads[-1].stream) == due
    assert sum(upload.added for upload in uploads) == len(due)
    assert not list(inbox().iterdir())


@pytest.mark.parametrize(
    ("files", "due"),
    [
        pytest.param([FIRST, timed("PPPP")], (1, 0, 2), id="changed"),
        pytest.param([FIRST, [FIRST[0], FIRST[2], *SECOND]], (0, 1, 2), id="dropped"),
        pytest.param([FIRST, FIRST[1:] + SECOND], (0, 1, 1), id="the first dropped"),
        pytest.param([FIRST, FIRST[2:] + SECOND], (0, 2, 1), id="all but the last dropped"),
        pytest.param([FIRST, FIRST[:2]], (0, 1, 3), id="cut short"),
        pytest.param([FIRST, as_bytes(FIRST).replace(b"false}", b"fal")], (0, 1, 2), id="made unreadable"),
        pytest.param([FIRST, as_bytes(FIRST).replace(b"false", b"null")], (1, 0, 2), id="made null"),
        pytest.param([FIRST, timed("PPP", task="other")], (0, 3, 1), id="replaced"),
        pytest.param([FIRST, SECOND, timed("PP", 3)], (1, 0, 4), id="changed after rotation"),
        pytest.param([FIRST, SECOND, timed("PPP")], (1, 0, 2), id="an old file changed"),
        pytest.param([FIRST, SECOND, FIRST + timed("P", 9)], (0, 2, 4), id="a rotated file left out"),
        pytest.param([tries("a", "FP"), tries("a", "PF")], (2, 0, 1), id="swapped"),
        pytest.param([tries("a", "F"), tries("b", "P")], (0, 1, 1), id="replaced, with no times"),
    ],
)
def test_a_rewritten_ledger_is_refused_and_the_attempt_enters_the_ledger(agent, files, due):
    stream = published(agent, files[0])
    for file in files[1:-1]:
        send(agent, file)
    before = stored(stream)
    assert [send(agent, files[-1]).state for _ in range(2)] == ["refused"] * 2
    assert stored(stream) == before
    facts = Entry.objects.get(kind="upload.refused").facts
    assert (facts["changed"], facts["dropped"], facts["line"]) == due


def test_a_stream_enters_the_ledger_only_when_published_and_then_with_its_whole_past(agent, grader):
    size = log_size()
    stream = [send(agent, file) for file in (FIRST, timed("PPP"), FIRST + SECOND)][-1].stream
    assert log_size() == size
    with pytest.raises(NotAllowed):
        publish_stream(actor=actor_for(grader), stream=stream)
    publish_stream(actor=OPERATOR, stream=stream)
    entries = list(Entry.objects.filter(seq__gte=size).order_by("seq"))
    assert [(entry.kind, entry.facts.get("passed"), entry.facts.get("total")) for entry in entries] == [
        ("stream.published", None, None),
        ("batch.published", 2, 3),
        ("batch.published", 1, 2),
        ("upload.refused", None, None),
    ]
    with pytest.raises(Refused, match="cannot be discarded"):
        discard_stream(actor=OPERATOR, stream=stream)


def test_the_stored_report_is_the_one_that_the_command_line_gives(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "BLOCK_BYTES", 5000)
    ledger = [as_line(attempt) for attempt in eventful_ledger(300)]
    send(agent, ledger[:120])
    report, due = json.loads(bytes(send(agent, ledger).stream.report)), report_on(written(tmp_path, ledger))
    assert report == due | {"sources": []}


def test_unreadable_lines_are_named_and_unknown_keys_kept(agent):
    long = json.dumps({"task": "long", "why": "x" * 2**20}).encode()
    upload = send(agent, b"\n".join([b'{"task": "a", "passed": true, "model": "m"}', b"?", long, b""]))
    assert (upload.added, upload.unreadable, stored(upload.stream)[0]["model"]) == (1, 2, "m")
    assert [each["message"] for each in upload.said[-2:]] == [
        "line 2 is not valid JSON",
        "line 3 is longer than the limit of 1 MB",
    ]
    assert b"They may hide failures" in bytes(upload.stream.report)


@pytest.mark.parametrize(
    "content", ["a poem", "\n", '<!DOCTYPE a [<!ENTITY b "c">]><testsuite>&b;</testsuite>']
)
def test_a_file_that_cannot_be_used_adds_nothing_and_accuses_nobody(agent, content):
    stream = published(agent, FIRST)
    assert send(agent, content).state == "refused"
    assert (verdicts(stream), stream.refusal_set.count()) == ("PFP", 0)


def test_a_file_past_the_limit_leaves_nothing_behind(agent, monkeypatch):
    monkeypatch.setattr(receiving, "MAX_FILE_BYTES", 10)
    with pytest.raises(Refused, match="500 MB"):
        receive(agent, FIRST)
    assert not agent.streams.exists()
    assert not list(inbox().iterdir())


def test_an_import_that_breaks_off_is_taken_up_again_but_not_for_ever(agent, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(reporting, "analyse", lambda *_, **__: 1 / 0)
        hopeless = receive(agent, SECOND, stream="hopeless")
        for _ in range(jobs.MAX_TRIES):
            jobs.sweep()
        upload = receive(agent, FIRST)
        jobs.sweep()
        assert (Block.objects.count(), verdicts(upload.stream)) == (1, "")
    jobs.sweep()
    assert (verdicts(upload.stream), verdicts(hopeless.stream)) == ("PFP", "")
    assert list(Upload.objects.order_by("pk").values_list("state", flat=True)) == ["refused", "done"]


def test_the_command_imports_publishes_and_refuses(agent, tmp_path, capsys):
    def run(content, *options):
        call_command(
            "import_outcomes", "Synthetic", written(tmp_path, content), "--stream", "My CI", *options
        )

    run(FIRST, "--publish", "--supplier", "index")
    assert "synthetic/my-ci is public: 2 of 3 lines passed" in capsys.readouterr().out
    with pytest.raises(Refused, match="changed: 1"):
        run(timed("PPP"))
    with pytest.raises(Refused, match="cannot mix suppliers"):
        run(SECOND, "--supplier", "maker")
    with pytest.raises(Refused, match="no text encoding"):
        run(SECOND, "--encoding", "rot13")


awkward = st.lists(
    st.sampled_from([',"_', 'salt":"', "\\", "\n", "\0", "}", ",", "é", "_salt"]), min_size=1
).map("".join)


@given(task=awkward, why=awkward, key=awkward, passed=st.none() | st.booleans())
def test_redacting_a_line_takes_its_texts_and_keeps_its_facts_and_its_hash(task, why, key, passed):
    line = lines.encode_line(Attempt(task, passed, why=why, extra={key: why}))
    assert lines.decode_attempt(line) == Attempt(task, passed, why=why)
    erased = lines.redacted(line)
    assert json.loads(erased).keys() == {"task", "passed", "_redacted"}
    assert lines.decode_attempt(erased) == Attempt(task, passed)
    assert lines.redacted(erased) == erased
    assert lines.checked_verdict(line) == lines.checked_verdict(erased) == bool(passed)
