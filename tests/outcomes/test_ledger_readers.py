"""JSON Lines and CSV, as people really have them."""

import csv
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from evaluations.outcomes.attempts import Attempt, Step
from evaluations.outcomes.limits import MAX_LINE_BYTES
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading, source
from evaluations.outcomes.readers.csv_splitting import split
from tests.outcomes.ledgers import as_line, line, report_on, score, unreadable, warned, written

NOON = datetime(2026, 10, 13, 12, tzinfo=UTC)
CLEAN = [Attempt("로그인", True, NOON, confidence=0.8), Attempt("b", False, NOON, why="x, y")]
CSV = """ts,task,passed,why,confidence
2026-10-13T12:00:00Z,로그인,true,,0.8
2026-10-13T12:00:00Z,b,false,"x, y",
"""
JSON_LINES = "".join(json.dumps(as_line(each), ensure_ascii=False) + "\n" for each in CLEAN)
reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CSV.rstrip(),
        CSV.replace(",", ";").replace("x; y", "x, y").replace("0.8", "0,8"),
        CSV.replace(",", "\t").replace("x\t y", "x, y"),
        "Outcomes by task,,\n\n" + CSV.replace("\n", "\n,,,,\n"),
        CSV.replace("ts,task,passed", "TS, Task ,PASSED").replace("true", "Yes").replace("false", "FAIL"),
        CSV.replace("0.8", "80%").replace("true", "1").replace("false", "0"),
        CSV.replace("0.8", "０.８").replace("true", "Ｙｅｓ").replace("false", "No."),
        CSV + CSV.splitlines()[0] + "\n",
        JSON_LINES,
        "\ufeff\n" + JSON_LINES.replace("\n", "\r\n\r\n"),
        JSON_LINES.replace("task", "Task").replace("passed", "Passed").replace("true", '"PASS"'),
        json.dumps([as_line(each) for each in CLEAN], indent=1),
        "[\n" + ",\n".join(JSON_LINES.splitlines()) + "\n]",
    ],
)
def test_a_ledger_reads_the_same_however_it_was_saved(tmp_path, content):
    reading = Reading(written(tmp_path, content))
    assert list(reading) == CLEAN
    assert (reading.is_ledger, reading.notes.unreadable, reading.notes.warnings) == (True, 0, [])


@pytest.mark.parametrize("content", [CSV, JSON_LINES])
@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_another_encoding_is_read_when_named_and_asked_for_when_not(tmp_path, content, encoding):
    path = written(tmp_path, content.encode(encoding))
    assert list(Reading(path, encoding=encoding)) == CLEAN
    try:
        complaint = unreadable(report_on(path))[0]
    except BadInput as refusal:
        complaint = str(refusal)
    assert "encoding" in complaint


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-10-13 21:00:00+09:00",
        "2026/10/13 12:00",
        "2026.10.13 12:00",
        "13.10.2026 12:00",
        "10/13/2026 12:00 PM",
        "Tue, 13 Oct 2026 12:00:00 GMT",
        "Tue Oct 13 2026 21:00:00 GMT+0900",
        "20261013120000",
        NOON.timestamp(),
        int(NOON.timestamp() * 1000),
    ],
)
def test_times_are_read_in_their_usual_spellings(tmp_path, spelling):
    assert [each.ts for each in Reading(written(tmp_path, [line("a", True, ts=spelling)]))] == [NOON]


@pytest.mark.parametrize(
    "spelling", ["soon", "12:00", "October", 17, "2026-10-13 12:00 KST", "2026-02-30", True]
)
def test_a_time_that_cannot_be_read_is_noted_and_its_verdict_counts(tmp_path, spelling):
    report = report_on(written(tmp_path, [line("a", True, ts=spelling)]))
    assert (score(report), report["last_time"]) == ((1, 1), None)
    assert "Times that could not be read: 1" in warned(report)


def test_an_ambiguous_date_is_not_guessed(tmp_path):
    path = written(tmp_path, "task,passed,ts\na,yes,01/02/2026\n")
    assert "'01/02/2026' on line 2" in warned(report_on(path))
    assert [next(iter(Reading(path, date_order=order))).ts.month for order in ("dmy", "mdy")] == [2, 1]


def test_unknown_keys_and_steps_are_kept(tmp_path):
    steps = [{"confidence": 0.4, "ok": False, "irreversible": True, "asked": True}]
    [attempt] = Reading(written(tmp_path, [line(7, True, steps=steps, model="m", extra={"a": [1]})]))
    assert (attempt.task, attempt.steps) == ("7", (Step(0.4, False, True, True),))
    assert attempt.extra == {"model": "m", "extra": {"a": [1]}}


def test_every_unreadable_line_is_named_and_the_rest_are_read(tmp_path):
    good = b'{"task":"a","passed":true}'
    bad = [b"[INFO] started", b"[1]", b'{"passed":true}', b'{"task":"\xff"}', b'{"task":', good + good]
    report = report_on(written(tmp_path, b"\n".join([*bad, good, b"[" * 50_000, b""])))
    assert score(report) == (1, 1)
    assert unreadable(report) == [
        "line 1 is not valid JSON",
        "line 2 is not a JSON object",
        "line 3 names no task",
        "line 4 is not UTF-8 text; name the file's encoding",
        "line 5 is incomplete",
        "line 6 is not valid JSON",
        "line 8 is not valid JSON",
    ]


def test_bad_values_cost_no_line(tmp_path):
    lines = [
        line("a", False, why="cut \ud83d"),
        line("b", "maybe"),
        line("c", True, steps=[{"confidence": 2, "ok": True}]),
        line("d", True, why=None, agent=None, ts=None),
        line("e", "skipped"),
    ]
    report = report_on(written(tmp_path, lines))
    assert (score(report), report["unreadable"], report["skipped"]) == ((2, 4), 0, 1)
    assert report["patterns"][0]["pattern"] == "cut ?"
    assert "'maybe' on line 2" in warned(report)
    assert "steps were left out" in warned(report)


def test_a_row_of_totals_is_no_attempt(tmp_path):
    report = report_on(written(tmp_path, "task,passed\na,yes\nb,yes\nTotal,2\n"))
    assert (score(report), unreadable(report)) == ((2, 2), ["line 4 is a row of totals, not an attempt"])


def test_values_nested_to_any_depth_are_read_or_named(tmp_path):
    nests = ["[" * depth + "]" * depth for depth in range(800, 1010)]
    lines = [f'{{"task":1,"{key}":{nest}}}\n' for nest in nests for key in ("passed", "why", "other")]
    report = report_on(written(tmp_path, "".join(lines)))
    assert report["total"] + report["unreadable"] == len(lines)


def test_a_broken_csv_row_loses_only_itself(tmp_path):
    rows = 'task,passed,why\na,no,"two\nlines"\nb,no,x,y\nc,no,"open\nd,yes,\n,yes,\ne,fa'
    report = report_on(written(tmp_path, rows))
    assert score(report) == (1, 2)
    assert sorted(unreadable(report)) == [
        "line 4 has more cells than the header",
        "line 5 has a misplaced or unclosed quotation mark",
        "line 7 names no task",
        "line 8 is incomplete",
    ]


@pytest.mark.parametrize(
    ("header", "template"),
    [("", '{"task":"a","passed":true,"why":"%s"}'), ("task,passed,why\n", "a,true,%s")],
)
def test_a_line_may_be_one_megabyte_and_no_more(tmp_path, header, template):
    room = MAX_LINE_BYTES - len(template % "")
    rows = [template % ("x" * size) for size in (room + 1, room, 6 * room, 0)]
    report = report_on(written(tmp_path, header + "\n".join(rows)))
    assert score(report) == (2, 2)
    assert [reason.split(" is ")[1] for reason in unreadable(report)] == ["longer than the limit of 1 MB"] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Dear reader,\nhello", "no format that is known"),
        (bytes(range(256)), "no format that is known"),
        ('{"a": 1}', "no format that is known"),
        ("task,result\na,yes\n", "no column called passed"),
        ("task,passed,Passed\na,yes,no\n", "more than one column called passed"),
    ],
)
def test_a_file_that_is_no_ledger_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        Reading(written(tmp_path, content))


values = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text(st.characters())
    | st.sampled_from([NOON.isoformat(), "2026-10-13T12:00:00"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["ok", "confidence"]), inner),
    max_leaves=4,
)
keys = st.sampled_from(["ts", "goal", "agent", "passed", "why", "confidence", "steps", "other"])


@reusing_the_folder
@given(st.lists(st.dictionaries(keys, values), min_size=1, max_size=6), st.sampled_from(["\n", "\r\n"]))
def test_any_line_with_a_task_counts_wherever_blocks_end_and_reads_back(tmp_path, monkeypatch, rows, end):
    monkeypatch.setattr(source, "BLOCK_BYTES", 7)
    path = written(tmp_path, "".join(json.dumps({"task": "t", **row}) + end for row in rows))
    numbers, attempts = zip(*Reading(path).numbered(), strict=True)
    assert list(numbers) == list(range(1, len(rows) + 1))
    assert score(report_on(path)) == (sum(each.passed is True for each in attempts), len(rows))
    in_bulk = [each for batch in Reading(path).batches(keep_unknown=False) for each in batch.attempts]
    assert [replace(each, extra=None) for each in in_bulk] == [replace(each, extra=None) for each in attempts]
    again = Reading(written(tmp_path, [as_line(each) for each in attempts]))
    assert tuple(again) == attempts


@reusing_the_folder
@given(st.sampled_from([CSV, JSON_LINES]), st.integers(0, 150), st.binary(max_size=4))
def test_a_damaged_ledger_gives_a_report_or_a_refusal(tmp_path, content, place, damage):
    content = content.encode()
    try:
        report = report_on(written(tmp_path, content[:place] + damage + content[place + 1 :]))
    except BadInput:
        return
    assert report["total"] + report["unreadable"] >= 1


cells = st.text('a,"\n', max_size=4)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.integers(0, 40), cells)
def test_the_quick_way_to_split_csv_agrees_with_the_csv_module_or_declines(rows, place, damage):
    csv.writer(saved := io.StringIO(), lineterminator="\n").writerows(rows)
    text = saved.getvalue()
    assert list(zip(*split(text, ",", 2, 0)[1], strict=True)) == rows
    text = text[:place] + damage + text[place:]
    if found := split(text, ",", 2, 0):
        reader = csv.reader(io.StringIO(text), strict=True)
        due, ends = zip(*((tuple(row), reader.line_num) for row in reader), strict=True)
        assert (found[0], tuple(zip(*found[1], strict=True))) == ([0, *ends[:-1]], due)


@pytest.mark.parametrize("odd", ['{"task":"b","passed":false}' * 2, "", '{"task":"","passed":true}'])
def test_a_report_finds_the_lines_that_a_stream_would(tmp_path, odd):
    good = '{"task":"a","passed":true}'
    path = written(tmp_path, f"{good}\n{odd}\n{good}\n")
    assert (score(report := report_on(path)), report["unreadable"]) == ((2, 2), bool(odd))
    assert len(list(Reading(path))) == 2
