"""Other tools' reports: their odd corners, and files made to do harm."""

import json
import sys

import pytest

from evaluations.outcomes.limits import MAX_FILE_BYTES
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading
from tests.outcomes.ledgers import report_on, score, unreadable, warned, written

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile

EVAL = {
    "task": "quiz",
    "model": "m",
    "dataset": {"samples": 2, "sample_ids": [1, 2]},
    "config": {"epochs": 2},
}


def sample(number, epoch, **scores):
    return {
        "id": number,
        "epoch": epoch,
        "scores": {name: {"value": value} for name, value in scores.items()},
    }


def archive(folder, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "log", "w", compression) as file:
        for name, content in members.items():
            file.writestr(name, content if isinstance(content, str) else json.dumps(content))
    return folder / "log"


def test_a_zstandard_inspect_log_that_never_finished_is_read_with_warnings(tmp_path):
    members = {
        "_journal/start.json": {"eval": EVAL},
        "samples/1_epoch_2.json": sample(1, 2, match="C", judge="I"),
        "samples/1_epoch_1.json": sample(1, 1, match="P", judge="C"),
        "samples/2_epoch_1.json": {"id": 2, "epoch": 1, "error": {"message": "Boom"}},
    }
    report = report_on(archive(tmp_path, members, zipfile.ZIP_ZSTANDARD))
    assert (score(report), report["no_verdict"], report["fixed_task_count"]) == ((0, 3), 3, 0)
    for warning in (
        "“started”",
        "3 of the run's 4",
        "partial credit",
        "scorers: match, judge",
        "--passed-field",
    ):
        assert warning in warned(report)


def test_inspect_scores_may_be_numbers_words_or_nan(tmp_path):
    samples = [
        sample(n, 1, match=value) for n, value in enumerate([1, 1.0, True, "yes", 0, "N", float("nan")])
    ]
    report = report_on(written(tmp_path, json.dumps({"status": "success", "eval": EVAL, "samples": samples})))
    assert (score(report), report["no_verdict"]) == ((4, 7), 1)


def test_an_entry_that_does_not_fit_is_named_and_the_rest_are_read(tmp_path):
    trials = [{"task_id": 1, "reward": 1}, {"task_id": 2, "reward": "high"}, 7, {"task_id": 3, "reward": 0}]
    report = report_on(written(tmp_path, json.dumps(trials)))
    assert score(report) == (1, 2)
    assert [reason[:7] for reason in unreadable(report)] == ["entry 2", "entry 3"]


def test_junit_in_nested_suites_and_its_declared_encoding(tmp_path):
    xml = """<?xml version="1.0" encoding="ISO-8859-1"?><testsuite name="all" tests="3"><testsuite name="a">
        <testcase name="é"><error type="IOError" message="disk full"/></testcase><testcase name="é"/>
        </testsuite><testcase name="off" status="notrun"/></testsuite>"""
    attempts = list(Reading(written(tmp_path, xml.encode("latin-1"))))
    assert [(each.task, each.passed, each.why) for each in attempts] == [
        ("a::é", False, "IOError: disk full"),
        ("a::é #2", True, ""),
    ]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f'<!DOCTYPE t [<!ENTITY e0 "ha">{LAUGHS}]><testsuite name="&e9;"/>', "declares XML entities"),
        ('<!DOCTYPE t [<!ENTITY e SYSTEM "other.txt">]><testsuite>&e;</testsuite>', "declares XML entities"),
        ("<html><body/></html>", "not a JUnit report"),
        ('{"total_instances": 5, "resolved_ids": 3}', "looks like SWE-bench"),
        ('{"eval": {}, "status": "success"}', "without its samples"),
        ('[{"a":' * 50_000, "not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_report_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        report_on(written(tmp_path, content))


def test_a_zip_bomb_is_refused(tmp_path):
    with pytest.raises(BadInput, match="unpacks to far more"):
        Reading(archive(tmp_path, {"header.json": {"eval": EVAL}, "summaries.json": " " * 30 * 2**20}))


def test_another_kind_of_zip_or_folder_is_refused(tmp_path):
    with pytest.raises(BadInput, match="Save a spreadsheet as CSV"):
        Reading(archive(tmp_path, {"xl/workbook.xml": "<a/>"}))
    with pytest.raises(BadInput, match="not a Harbor job"):
        report_on(tmp_path)


@pytest.mark.parametrize("beginning", ["[{", "<testsuite>", "PK\x03\x04"])
def test_a_report_past_the_size_limit_is_refused_unread(tmp_path, beginning):
    path = written(tmp_path, beginning)
    with path.open("ab") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadInput, match="limit of 500 MB"):
        report_on(path)


def test_rewards_may_be_text_and_one_that_is_no_number_is_no_verdict(tmp_path):
    trials = [{"task_id": 1.0, "reward": "1.0"}, {"task_id": 2, "reward": float("nan")}]
    attempts = Reading(written(tmp_path, json.dumps(trials)))
    assert [(each.task, each.passed) for each in attempts] == [("1", True), ("2", None)]
