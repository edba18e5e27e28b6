"""JUnit reports: those that real runners write here and now, and the dialects of others."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading
from tests.conftest import skip_outside_ci
from tests.outcomes.ledgers import judged, report_on, score, warned, written

# Retries a failed test twice, and marks its earlier tries as pytest-rerunfailures does.
RERUNNING = """
from _pytest.runner import runtestprotocol

def pytest_runtest_protocol(item, nextitem):
    if "retried" not in item.name:
        return None
    for left in (2, 1, 0):
        reports = runtestprotocol(item, nextitem=nextitem, log=False)
        again = left and any(report.failed for report in reports)
        for report in reports:
            if again and report.failed:
                report.outcome = "rerun"
            item.ihook.pytest_runtest_logreport(report=report)
        if not again:
            return True
"""
PYTHON_TESTS = """
import pytest
tries = []

@pytest.fixture
def bad_teardown():
    yield
    raise RuntimeError("cleanup")

@pytest.fixture
def bad_setup():
    raise RuntimeError("no database")

def test_passes(): pass
def test_retried_in_vain(): assert 1 == 2
def test_retried_with_success():
    tries.append(1)
    assert len(tries) > 1
def test_passes_then_teardown_fails(bad_teardown): pass
def test_fails_then_teardown_fails(bad_teardown): assert False
def test_setup_fails(bad_setup): pass
def test_skipped(): pytest.skip()
@pytest.mark.xfail
def test_expected_failure(): assert False
@pytest.mark.xfail(strict=True)
def test_unexpected_pass(): pass
"""


def run_pytest(folder, tests, *options):
    """The report, and the counts in pytest's last line."""
    written(folder, RERUNNING, "conftest.py")
    written(folder, tests, "test_sample.py")
    environment = {"PATH": os.environ["PATH"], "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "--junitxml=report.xml", *options]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    said = re.findall(r"(\d+) ([a-z]+)", done.stdout.splitlines()[-1])
    return report_on(folder / "report.xml"), Counter({word: int(count) for count, word in said})


def test_pytests_report_agrees_with_its_own_count(tmp_path):
    report, own = run_pytest(tmp_path, PYTHON_TESTS, "-o", "junit_suite_name=custom")
    assert own == {"passed": 3, "failed": 3, "errors": 3, "skipped": 1, "xfailed": 1, "rerun": 3}
    # pytest counts a test twice when its teardown fails: once as passed or failed, and once as an error.
    assert report["passed"] == own["passed"] - 1
    assert report["tasks"] == own["passed"] + own["failed"] + own["errors"] - 2
    assert report["total"] == report["tasks"] + own["rerun"]
    assert report["skipped"] == own["skipped"] + own["xfailed"]
    assert report["doubt"] is None


def test_an_interrupted_pytest_run_supports_no_claim(tmp_path):
    tests = "def test_a(): pass\ndef test_b(): raise KeyboardInterrupt\ndef test_c(): assert False"
    report, own = run_pytest(tmp_path, tests)
    assert score(report) == (own["passed"], own["passed"]) == (1, 1)
    assert (judged(report, "failed <= 0"), judged(report, "passed >= 1")) == ("too little data", "supported")
    assert "interrupted" in warned(report)


NODE_TESTS = """
import { test, describe, it, before } from "node:test";
const fail = () => { throw new Error("boom"); };
test("passes", () => {});
test("fails", fail);
test("later", { todo: true }, fail);
test("not today", { skip: true }, fail);
describe("twins", () => { it("same", () => {}); it("same", () => {}); it("other", fail); });
describe("no set-up", () => { before(fail); it("never runs", () => {}); });
"""
# Only the totals at the end of the report say that this test failed.
NODE_PARENT = """
import { test } from "node:test";
test("fails after its part", async (t) => { await t.test("part", () => {}); throw new Error("boom"); });
"""


@pytest.mark.parametrize(
    ("tests", "due"), [(NODE_TESTS, (3, 3, 2)), (NODE_PARENT, (1, 1, 0))], ids=["many", "parent"]
)
def test_nodes_report_agrees_with_its_own_count(tmp_path, tests, due):
    if not shutil.which("node"):
        skip_outside_ci("Node is not installed")
    command = ["node", "--test", "--test-reporter=junit", written(tmp_path, tests, "a.test.mjs")]
    xml = subprocess.run(command, capture_output=True, text=True).stdout
    own = {word: int(count) for word, count in re.findall(r"<!-- (\w+) (\d+) -->", xml)}
    report = report_on(written(tmp_path, xml))
    assert (report["passed"], report["failed"], report["skipped"]) == due
    assert (own["pass"], own["fail"] + own["cancelled"], own["skipped"] + own["todo"]) == due


def suite(cases, header=""):
    return f'<testsuite name="s" {header}><testcase name="fine"/>{cases}</testsuite>'


def ctest(message):
    return f'<testcase name="a" classname="a" status="notrun"><skipped message="{message}"/></testcase>'


@pytest.mark.parametrize(
    ("xml", "due", "warning"),
    [
        (suite('<testcase name="a" status="Timed-Out"/>'), (1, 2), ""),
        (suite('<testcase name="a" status="run" result="failed"/>'), (1, 2), ""),
        (suite('<testcase name="a" failure="boom"/>'), (1, 2), ""),
        (suite('<testcase name="a" Outcome="Failed"/>'), (1, 2), ""),
        (suite('<testcase name="a" success="false"/>'), (1, 2), ""),
        (suite('<testcase name="a" errors="1"/>'), (1, 2), ""),
        (suite('<testcase name="a" passed="true" errors="0" ignored="false" timeout="9"/>'), (2, 2), ""),
        (suite('<testcase name="a" ignored="true"/>', 'skipped="1"'), (1, 1), "Skipped"),
        (suite("", 'status="failed"'), (1, 2), ""),
        (suite('<testcase name="a"><failure/></testcase>', 'status="failed"'), (1, 2), ""),
        (suite('<testsuite name="crashed" tests="3" errors="1"/>'), (1, 2), "may hide failures"),
        (suite('<testcase name="fine"><failure/></testcase>'), (1, 2), "may be retries"),
        ('<testsuites tests="1">' + suite('<testcase name="fine"/>') + "</testsuites>", (1, 2), "Retries"),
        ('<testsuites tests="1">' + suite('<testcase name="a"/>') + "</testsuites>", (2, 2), "total is 1"),
        (suite('<testcase name="a"><Failure/></testcase>'), (1, 2), ""),
        (suite('<testcase name="a" status="undefined"/>'), (1, 2), 'status="undefined"'),
        (suite('<testcase name="a"><crash/></testcase>'), (1, 2), "<crash>"),
        (suite('<testcase name="a" status="run" result="skipped"/>'), (1, 1), "Skipped"),
        (suite('<testcase name="a"><skipped/><error message="teardown"/></testcase>'), (1, 2), ""),
        (suite(ctest("Required Files Missing")), (1, 2), ""),
        (suite(ctest("Fixture dependency failed")), (1, 2), ""),
        (suite(ctest("SKIP_RETURN_CODE=7")), (1, 1), "Skipped"),
        (suite('<failure message="hook"/>'), (1, 2), ""),
        (suite('<testsuite name="crashed" tests="0" errors="1"/>'), (1, 2), ""),
        (suite('<testcase name="[BeforeSuite]" status="passed"/>'), (1, 1), "Set-up steps"),
        (suite('<testcase name="[AfterSuite]" status="failed"/>'), (1, 2), ""),
        (suite('<testcase name="fine"/>', 'tests="1"'), (1, 2), "Retries"),
        (suite('<testcase name="fine"/>', 'tests="2"'), (2, 2), ""),
        (suite('<testcase name="a"/>', 'tests="1"'), (2, 2), "own total is 1"),
        (
            suite('<testcase name="a"><error/></testcase>', 'errors="0"'),
            (1, 2),
            "count 0 failures, but it shows 1",
        ),
    ],
)
def test_a_pass_needs_positive_evidence(tmp_path, xml, due, warning):
    report = report_on(written(tmp_path, xml))
    assert score(report) == due
    assert warning in warned(report) if warning else not warned(report)


@pytest.mark.parametrize(
    "xml",
    [
        suite("", 'tests="1" failures="1"'),
        suite("", 'tests="2"'),
        suite("", 'tests="1" skipped="1"'),
        f'<testsuites tests="5">{suite("")}</testsuites>',
        f'<testsuites errors="1">{suite("")}</testsuites>',
        suite('<test name="a" outcome="failed"/>'),
        f"<testsuites>{suite('')}<!-- tests 0 --><!-- pass 0 --><!-- fail 0 --></testsuites>",
    ],
)
def test_a_report_that_may_hide_a_failure_supports_no_claim_of_none(tmp_path, xml):
    report = report_on(written(tmp_path, xml))
    assert (score(report), judged(report, "failed <= 0")) == ((1, 1), "too little data")
    assert report["warnings"]


def test_pytests_passing_subtests_do_not_stand_in_the_way_of_a_claim(tmp_path):
    xml = '<testsuite name="pytest" tests="4" failures="0" errors="0"><testcase name="a"/></testsuite>'
    assert judged(report_on(written(tmp_path, xml)), "failed <= 0") == "supported"


@pytest.mark.parametrize(
    ("inside", "last_line"),
    [
        (
            '<failure message="Failed" type="">=== RUN TestA\n  a_test.go:9: got 4\n--- FAIL: A</failure>',
            "got 4",
        ),
        ('<failure message="failed" type="Failure">Traceback:\n  f()\nKeyError: 7</failure>', "KeyError: 7"),
        ('<failure message="Failed"/><system-out>starting\nno such table</system-out>', "no such table"),
        ('<failure message="Failed"/>', "Failed"),
        ('<failure message="Failed to connect">at a()\nat b()</failure>', "Failed to connect"),
    ],
)
def test_a_bare_message_gives_way_to_the_failures_text(tmp_path, inside, last_line):
    _, failed = Reading(written(tmp_path, suite(f'<testcase name="a">{inside}</testcase>')))
    assert failed.why.splitlines()[-1].removeprefix("a_test.go:9: ") == last_line


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_a_report_is_read_in_the_encoding_that_is_named(tmp_path, encoding):
    xml = f'\n<?xml version="1.0" encoding="{encoding}"?><testsuite><testcase name="로그인"/></testsuite>'
    path = written(tmp_path, xml.encode(encoding))
    with pytest.raises(BadInput, match="Name its encoding"):
        report_on(path)
    assert [each.task for each in Reading(path, encoding=encoding)] == ["로그인"]
