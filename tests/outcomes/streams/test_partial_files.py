"""A stream takes no file in part, and blames nobody for what a reader got wrong."""

from unittest.mock import patch

import pytest
from django.core.management import call_command

from evaluations.outcomes.models import Upload
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.streams.actions import issue_token, publish_stream, record_claim
from evaluations.outcomes.streams.jobs import work_through
from ledger.actors import OPERATOR
from ledger.errors import Refused
from tests.outcomes.ledgers import CASES, line, tries
from tests.outcomes.streams.sending import as_bytes, published, send, stored, timed, verdicts

KOREAN, DAY_FIRST, GROWN = (
    (CASES / name).read_bytes() for name in ("korean-cp949.csv", "day-first.csv", "day-first-grown.csv")
)


def taken_in_part(agent, content, **options):
    """Stores what can be read of a file, as the first release did."""
    with patch.object(Notes, "need"):
        return published(agent, content, **options)


def said(upload):
    return " ".join(each["message"] for each in upload.said)


@pytest.mark.parametrize(
    ("content", "wanted", "options", "due"),
    [
        (KOREAN, "encoding", {"encoding": "cp949"}, (15, 20)),
        (
            '{"task":"a","passed":false,"note":"é"}\n'.encode("cp1252"),
            "encoding",
            {"encoding": "cp1252"},
            (0, 1),
        ),
        (DAY_FIRST, "date order", {"date_order": "dmy"}, (12, 20)),
        ((CASES / "year-first-dates.csv").read_bytes(), "date order", {"date_order": "ymd"}, (1, 2)),
        ((CASES / "other-key.jsonl").read_bytes(), "passed_field", {"passed_field": "success"}, (1, 2)),
        ([line("a", 0.9), line("b", 0.2)], "threshold", {"threshold": 0.5}, (1, 2)),
        (
            (CASES / "harbor-two-rewards.jsonl").read_bytes(),
            "--passed-field",
            {"passed_field": "score"},
            (2, 2),
        ),
    ],
)
def test_a_file_that_needs_an_option_is_refused_until_it_is_given(agent, content, wanted, options, due):
    refused = send(agent, content)
    assert (refused.state, wanted in said(refused), refused.stream.blocks.count()) == ("refused", True, 0)
    found = verdicts(send(agent, content, **options).stream)
    assert (found.count("P"), len(found), refused.stream.refusal_set.count()) == (*due, 0)


def test_a_date_that_contradicts_the_given_order_is_refused(agent):
    assert "13/02/2026" in said(upload := send(agent, DAY_FIRST, date_order="mdy"))
    assert upload.state == "refused"


def test_a_line_torn_inside_a_character_does_not_ask_for_an_encoding(agent):
    torn = '{"task":"로'.encode()[:-1] + b"\n"
    assert send(agent, torn + as_bytes(timed("P"))).added == 1


UNDATED = "task,passed,why\na,no,실패\na,yes,\n".encode("cp949")
MISREAD = [line("a", True, ts="2014-03-26T09:00:00Z"), line("a", False, ts="2002-04-26T09:00:00Z")]
YEAR_FIRST = (CASES / "year-first-dates.csv").read_bytes() + b"26. 4. 3. 09:00,b,TRUE\n"


@pytest.mark.parametrize(
    ("first", "second", "options", "added"),
    [
        pytest.param(KOREAN, KOREAN, {"encoding": "cp949"}, 5, id="completed"),
        pytest.param(KOREAN, KOREAN + b"2026-02-21,t21,no,\n", {"encoding": "cp949"}, 6, id="and grown"),
        pytest.param(UNDATED, UNDATED + b"b,yes,\n", {"encoding": "cp949"}, 2, id="a gap before a repeat"),
        pytest.param(DAY_FIRST, GROWN, {"date_order": "dmy"}, 1, id="dates that were left out"),
        pytest.param(MISREAD, YEAR_FIRST, {"date_order": "ymd"}, 1, id="dates that were misread"),
        pytest.param(
            [line("c", None), line("d", False)], "task,passed\nc,O\nd,no\ne,X\n", {}, 1, id="a spelling"
        ),
        pytest.param(tries("e\u0301 ", "F"), tries("é", "FP"), {}, 1, id="a name's form"),
        pytest.param(timed("F"), timed("FP", Agent="x"), {}, 1, id="a key's letter case"),
    ],
)
def test_what_a_mended_reader_finds_is_no_rewrite(agent, first, second, options, added):
    stream = taken_in_part(agent, first)
    uploads = [send(agent, second, **options) for _ in range(2)]
    assert [(upload.state, upload.added) for upload in uploads] == [("done", added), ("done", 0)]
    assert not stream.refusal_set.exists()
    assert b"Unreadable" not in bytes(uploads[-1].stream.report)


def test_a_file_is_completed_even_after_the_stream_has_grown(agent):
    taken_in_part(agent, KOREAN)
    taken_in_part_again = KOREAN + b"2026-02-21,t21,no,\n"
    with patch.object(Notes, "need"):
        send(agent, taken_in_part_again)
    assert len(stored(send(agent, KOREAN, encoding="cp949").stream)) == 21


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [
        (DAY_FIRST, GROWN.replace(b"t3,no", b"t3,yes"), {"date_order": "dmy"}),
        (DAY_FIRST, GROWN.replace(b"03/02/2026,t3,no\n", b""), {"date_order": "dmy"}),
        (KOREAN, KOREAN.replace(b"t6,yes", b"t6,no"), {"encoding": "cp949"}),
        (timed("FP"), timed("PP"), {"threshold": 0.5}),
        (timed("FP"), timed("FP")[1:] + timed("F", 9, task="t0"), {}),
    ],
)
def test_a_real_rewrite_is_still_marked(agent, first, second, options):
    stream = taken_in_part(agent, first)
    assert (send(agent, second, **options).state, stream.refusal_set.count()) == ("refused", 1)


def test_other_options_are_refused_without_blame(agent):
    scores = [line("a", 0.6), line("b", 0.9)]
    stream = published(agent, scores, threshold=0.8)
    upload = send(agent, [*scores, line("c", 1)], threshold=0.5)
    assert ("earlier options" in said(upload), verdicts(stream), stream.refusal_set.count()) == (
        True,
        "FP",
        0,
    )


def test_a_rotated_file_after_lost_dates_is_refused_without_blame(agent):
    stream = taken_in_part(agent, "ts,task,passed\n01/02/2026,a,no\n")
    upload = send(agent, "ts,task,passed\n03/02/2026,a,yes\n", date_order="dmy")
    assert ("whole ledger" in said(upload), stream.refusal_set.count()) == (True, 0)


def test_another_tools_rows_may_grow_or_start_a_new_run(agent):
    for marks in ("PF", "PFP", "FF"):
        rows = [{"id": n, "ok": mark == "P"} for n, mark in enumerate(marks)]
        stream = send(agent, rows, task_field="id", passed_field="ok").stream
    assert (verdicts(stream), stream.refusal_set.count()) == ("PFPFF", 0)


def test_the_api_the_desk_and_the_command_take_the_options(agent, client, editor, tmp_path):
    content = b"id,f1\na,0.9\nb,0.1\n"
    options = {"task_field": "id", "passed_field": "f1", "threshold": "0.5"}
    token = issue_token(actor=OPERATOR, agent=agent, label="")
    sent = {"content_type": "text/csv", "headers": {"Authorization": f"Bearer {token}"}}
    address = "/api/v1/agents/synthetic/streams/api"
    assert client.post(address, content, query_params=options, **sent).status_code == 202
    for bad in ({"threshold": "nan"}, {"task_field": "x" * 201}, {"passed_field": "a\nb"}):
        assert client.post(address, content, query_params=bad, **sent).status_code == 400
    (file := tmp_path / "scores.csv").write_bytes(content)
    client.force_login(editor)
    with file.open("rb") as opened:
        form = {"agent": agent.pk, "stream": "desk", "supplier": "maker", "file": opened, **options}
        client.post("/admin/outcomes/stream/", form)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    call_command("import_outcomes", "Synthetic", file, "--stream", "command", *flags)
    for upload in Upload.objects.all():
        work_through(upload.stream_id)
    assert [verdicts(stream) for stream in agent.streams.all()] == ["PF"] * 3


def test_the_page_shows_models_and_supports_no_claim_that_a_torn_line_could_overturn(agent, client):
    stream = published(agent, as_bytes(timed("PP", model="<m-1>", cost=0.5)) + b'{"task":"t2","pas\n')
    for claim in ("failed <= 0", "pass_rate >= 0.9"):
        record_claim(actor=OPERATOR, stream=stream, claim=claim, source="https://example.org/", quote="")
    page = client.get("/agents/synthetic/outcomes/").text
    for words in ("could overturn it", "about 35 tasks", "&lt;m-1&gt;", "add up to 1.00"):
        assert words in page
    assert "Supported" not in page


def test_a_stream_that_took_nothing_cannot_be_published(agent):
    with pytest.raises(Refused):
        publish_stream(actor=OPERATOR, stream=send(agent, DAY_FIRST).stream)
