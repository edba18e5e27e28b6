"""JUnit XML: its suites, the retries of a test, and the totals in its headers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from xml.etree.ElementTree import Element

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt, plain_name
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import totals
from evaluations.outcomes.readers.batches import Numbered
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.junit_cases import (
    ATTACHMENTS,
    STATUS_KEYS,
    Case,
    Try,
    meaning_of,
    read_case,
    reason,
    tag_of,
)
from evaluations.outcomes.readers.junit_cases import FAILURES as FAILURES
from evaluations.outcomes.readers.junit_cases import RETRIED_FAILURES as RETRIED_FAILURES
from evaluations.outcomes.readers.source import Source
from evaluations.outcomes.readers.totals import FEWER_THAN_STATED as FEWER_THAN_STATED
from evaluations.outcomes.readers.xml_events import BAD_XML as BAD_XML
from evaluations.outcomes.readers.xml_events import ENTITIES as ENTITIES
from evaluations.outcomes.readers.xml_events import events

SUITES = ("testsuites", "testsuite")
WAS_RETRIED = "Failed, and was retried"
# Ginkgo lists these steps among its tests.
SET_UP = re.compile(r"\[(?:(?:Synchronized|Report)?(?:Before|After)Suite|DeferCleanup \(Suite\))\]")
# Node's runner ends its report with comments such as "fail 2".
NODE_TOTAL = re.compile(r" ?(tests|pass|fail|cancelled) (\d{1,9}) ?")

NOT_JUNIT = gettext_noop("%(file)s is XML, but not a JUnit report.")
NAMESAKES = gettext_noop(
    "Tests that have an earlier test's name and another verdict, counted as different tests: %(count)s "
    "(first: %(value)s). They may be retries, which the report does not mark."
)
RETRIED = gettext_noop(
    "Retries, each counted as an attempt although the runner counts a test once: %(count)s."
)
SET_UP_STEPS = gettext_noop("Set-up steps that passed, left out because they are not tests: %(count)s.")
TEARDOWNS = gettext_noop("Teardown errors after a failure, counted once with their test: %(count)s.")
PARENTS = gettext_noop("Tests that hold other tests, which the runner also counts, left out: %(count)s.")
MORE_FAILURES = gettext_noop("The report's headers count %(stated)s failures, but it shows %(found)s.")


def read(source: Source, fields: Fields) -> Iterator[Numbered]:
    return _Report(fields).attempts(events(source))


@dataclass
class _Suite:
    """A suite that is being read. `cases` are its own; the counts include those of the suites within it."""

    name: str
    started: datetime | None
    stated_tests: int | None
    stated_failures: int | None
    stated_skips: int | None
    is_pytest: bool
    is_marked_failed: bool
    cases: list[Case] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    has_suites: bool = False
    counts: Counter[str] = field(default_factory=Counter)


class _Report:
    def __init__(self, fields: Fields) -> None:
        self._fields, self._notes = fields, fields.notes
        self._suites: list[_Suite] = []
        self._number = 0
        self._names: Counter[str] = Counter()
        self._node_totals: dict[str, int] = {}

    def attempts(self, events: Iterator[tuple[str, Element]]) -> Iterator[Numbered]:
        parents: list[Element] = []
        for event, element in events:
            if event == "comment":
                if total := NODE_TOTAL.fullmatch(element.text or ""):
                    self._node_totals[total[1]] = int(total[2])
                continue
            tag = tag_of(element)
            if event == "start":
                if not parents and tag not in SUITES:
                    raise BadInput(NOT_JUNIT, file=self._notes.file)
                parents.append(element)
                if tag in SUITES:
                    self._open(element, parents[0])
                continue
            parents.pop()
            in_suite = bool(parents) and tag_of(parents[-1]) in SUITES
            if tag in SUITES:
                yield from self._close()
            elif tag == "testcase":
                self._add_case(element)
            elif in_suite and tag.lower() in FAILURES:
                self._suites[-1].crashes.append(reason(element))
            elif in_suite and tag not in (*ATTACHMENTS, "skipped"):
                self._notes.tally(totals.UNKNOWN_ELEMENT, self._number, f"<{tag}>")
            if in_suite:
                del parents[-1][:]

    def _open(self, element: Element, root: Element) -> None:
        name, started = "", None
        if tag_of(element) == "testsuite":
            name = element.get("name", "")
            started = self._fields.time(element.get("timestamp"), self._number + 1)
        is_pytest = name == "pytest" or root.get("name") == "pytest tests"
        stated = _count(element, "tests"), _count(element, "failures", "errors"), _count(element, "skipped")
        is_failed = any(meaning_of(element.get(key, "")) == "failed" for key in STATUS_KEYS)
        self._suites.append(_Suite(name, started, *stated, is_pytest, is_failed))

    def _add_case(self, element: Element) -> None:
        suite = self._suites[-1]
        self._number += 1
        own = "::".join(filter(None, (element.get("classname"), element.get("name"))))
        case = read_case(element, "::".join(filter(None, (suite.name, own))), self._number, self._notes)
        passed = case.tries == [Try(True)]
        if passed and element.keys() == ["time"]:
            # pytest writes a test with no name where it was interrupted.
            self._notes.tally(totals.INTERRUPTED, self._number)
            suite.counts["interrupts"] += 1
        elif passed and SET_UP.match(element.get("name", "")):
            self._notes.tally(SET_UP_STEPS, self._number)
            suite.counts["cases"] += 1
        else:
            suite.cases.append(case)

    def _close(self) -> Iterator[Numbered]:
        suite = self._suites.pop()
        counts = suite.counts
        shows_failure = suite.crashes or counts["failures"] or any(case.failures for case in suite.cases)
        if suite.stated_failures and not (suite.cases or suite.crashes or counts):
            suite.crashes.append("The suite failed before any test ran")
        elif suite.is_marked_failed and not shows_failure:
            suite.crashes.append("The suite failed, although none of its tests did")
        tests = self._tests(suite)
        for why in suite.crashes[:1]:
            self._number += 1
            tests.append(Case(self._number, suite.name or "suite", [Try(False, why)]))
        counts["cases"] += len(suite.cases)
        counts["tests"] += len(tests) - len(suite.crashes[:1])
        counts["failures"] += sum(case.failures for case in suite.cases) + len(suite.crashes)
        counts["passed"] += sum(any(each.passed for each in test.tries) for test in tests)
        counts["failed"] += sum(bool(test.tries) and not test.tries[-1].passed for test in tests)
        self._check_header(suite, tests)
        if self._suites:
            counts["failed suites"] += bool(counts["failed"])
            self._suites[-1].counts.update(counts)
            self._suites[-1].has_suites = True
        else:
            tests += self._check_totals(counts)
        for test in tests:
            task = self._unused_name(test.name or "test")
            self._notes.skipped += not test.tries
            for passed, why in test.tries:
                yield test.number, Attempt(task, passed, suite.started, why=why)
            for _ in test.tries[1:]:
                self._notes.tally(RETRIED, test.number)

    def _unused_name(self, name: str) -> str:
        """Tests that share a name are still different tests."""
        self._names[plain_name(name)] += 1
        place = self._names[plain_name(name)]
        return name if place == 1 else f"{name} #{place}"

    def _tests(self, suite: _Suite) -> list[Case]:
        """Joins the entries that are one test: pytest writes one for each retry, and one for a teardown."""
        stated, entries = suite.stated_tests, len(suite.cases)
        if stated is None and self._suites:
            stated = self._suites[0].stated_tests
        distinct = len({case.name for case in suite.cases})
        has_retries = suite.is_pytest or (stated is not None and distinct <= stated < entries)
        tests: list[Case] = []
        latest: dict[str, Case] = {}
        for case in suite.cases:
            earlier = latest.get(case.name)
            if earlier and case.is_teardown and earlier.tries and earlier.tries[-1].passed is False:
                self._notes.tally(TEARDOWNS, case.number)
            elif earlier and has_retries:
                # A try that was retried is written like a pass. The header tells it from a test run twice.
                if stated != entries or case.tries != [Try(True)]:
                    why = next((each.why for each in case.tries), "") or WAS_RETRIED
                    earlier.tries[:] = [
                        Try(False, why) if t.passed or t.why == WAS_RETRIED else t for t in earlier.tries
                    ]
                earlier.tries.extend(case.tries)
            else:
                if earlier and len({each.passed for each in earlier.tries[-1:] + case.tries[-1:]}) > 1:
                    self._notes.tally(NAMESAKES, case.number, case.name)
                tests.append(case)
                latest[case.name] = case
        if suite.counts["interrupts"] and tests and stated is not None and stated < len(tests):
            # It was interrupted while it retried the last test.
            tests[-1].tries[:] = [Try(False, each.why) for each in tests[-1].tries]
        return tests

    def _check_header(self, suite: _Suite, tests: list[Case]) -> None:
        """Counts what this suite's header states and its entries do not show."""
        counts, stated = suite.counts, suite.stated_tests
        hidden = (suite.stated_failures or 0) - counts["failures"]
        counts["hidden failures"] = max(counts["hidden failures"], hidden)
        if stated is not None:
            # pytest's header also counts subtests, and has no entry for those that passed.
            kind = "subtests" if suite.is_pytest and suite.stated_failures is not None else "absent"
            counts[kind] = max(counts[kind], stated - counts["cases"])
            # The header of a suite that holds suites may count only its own tests. The outermost counts all.
            if not (suite.has_suites and (self._suites or suite.name)):
                counts["surplus"] = max(counts["surplus"], counts["tests"] - stated)
        if suite.stated_skips and not suite.has_suites:
            unmarked = suite.stated_skips - sum(case.skips for case in suite.cases) - counts["absent"]
            counts["unmarked skips"] += max(0, min(unmarked, counts["passed"]))
        if suite.stated_failures is not None and not suite.has_suites:
            failed = sum(bool(t.failures and t.tries and t.tries[-1].passed is False) for t in tests)
            counts["stated failed"] += min(failed, suite.stated_failures)
            counts["shown failed"] += failed

    def _check_totals(self, counts: Counter[str]) -> list[Case]:
        """Warns of differences from the report's totals. Returns failures that only they count."""
        notes, cases, failures = self._notes, counts["cases"], counts["failures"]
        if counts["absent"]:
            notes.warn(FEWER_THAN_STATED, found=cases, planned=cases + counts["absent"])
        if counts["subtests"]:
            notes.warn(totals.SUBTESTS, found=cases, planned=cases + counts["subtests"])
        if counts["surplus"]:
            notes.warn(totals.MORE_THAN_STATED, found=cases, stated=cases - counts["surplus"])
        if counts["shown failed"] > counts["stated failed"]:
            notes.warn(MORE_FAILURES, found=counts["shown failed"], stated=counts["stated failed"])
        if counts["hidden failures"]:
            notes.warn(totals.HIDDEN_FAILURES, found=failures, stated=failures + counts["hidden failures"])
        if unmarked := counts["unmarked skips"]:
            notes.warn(totals.MORE_PASSES, found=counts["passed"], stated=counts["passed"] - unmarked)
        node = self._node_totals
        if not node.keys() >= {"tests", "pass", "fail"}:
            return []
        if counts["passed"] > node["pass"]:
            notes.warn(totals.MORE_PASSES, found=counts["passed"], stated=node["pass"])
        parents = max(0, node["tests"] - cases)
        # A test fails with the tests within it. If it fails by itself, only Node's totals say so.
        failed_parents = node["fail"] + node.get("cancelled", 0) - counts["failed"]
        unnamed = min(max(0, failed_parents - min(parents, counts["failed suites"])), cases + 1)
        if left_out := max(0, parents - unnamed, failed_parents - unnamed):
            notes.warn(PARENTS, count=left_out)
        why = "The runner counts a failure that its report does not name"
        return [Case(self._number, "unnamed test", [Try(False, why)]) for _ in range(unnamed)]


def _count(element: Element, *names: str) -> int | None:
    """The sum of these attributes, or None if the element states none."""
    values = [element.get(name, "").strip() for name in names]
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
    return sum(numbers) if numbers else None
