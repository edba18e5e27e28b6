"""JUnit XML, with Surefire's reruns as further attempts. Its headers' counts are never trusted."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.batches import Numbered
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.source import Source

FAILURES = ("failure", "error")
RETRIED_FAILURES = ("flakyFailure", "flakyError", "rerunFailure", "rerunError")

NOT_JUNIT = gettext_noop("%(file)s is XML, but not a JUnit report.")
BAD_XML = gettext_noop("%(file)s is not well-formed XML: %(cause)s.")
ENTITIES = gettext_noop(
    "%(file)s declares XML entities, which are refused because they can expand without limit."
)
FEWER_THAN_STATED = gettext_noop(
    "The report's headers count %(planned)s tests, but it holds %(found)s, so it may hide failures."
)


def read(source: Source, fields: Fields) -> Iterator[Numbered]:
    source.check_size()
    try:
        with source.path.open("rb") as file:
            yield from _attempts(iterparse(file, events=("start", "end")), fields)
    except DefusedXmlException as error:
        raise BadInput(ENTITIES, file=source.name) from error
    except (ParseError, LookupError, ValueError) as error:
        raise BadInput(BAD_XML, file=source.name, cause=str(error)) from error


def _attempts(events: Iterator[tuple[str, Element]], fields: Fields) -> Iterator[Numbered]:
    suites: list[tuple[str, datetime | None]] = []
    seen: Counter[str] = Counter()
    cases = stated = 0
    for position, (event, element) in enumerate(events):
        tag = _tag(element)
        if position == 0 and tag not in ("testsuites", "testsuite"):
            raise BadInput(NOT_JUNIT, file=fields.notes.file)
        if tag == "testsuite" and event == "start":
            count = element.get("tests", "")
            stated += int(count) if count.isdecimal() and not suites else 0
            suites.append((element.get("name", ""), fields.time(element.get("timestamp"), cases + 1)))
        elif tag == "testsuite":
            suites.pop()
            element.clear()
        elif tag == "testcase" and event == "end":
            cases += 1
            suite, started = suites[-1] if suites else ("", None)
            task = "::".join(filter(None, (suite, element.get("classname"), element.get("name")))) or "test"
            # Tests that share a name are still different tests.
            seen[task] += 1
            task += f" #{seen[task]}" if seen[task] > 1 else ""
            tries = _tries(element)
            fields.notes.skipped += not tries
            yield from ((cases, Attempt(task, passed, started, why=why)) for passed, why in tries)
            element.clear()
    if cases < stated:
        fields.notes.warn(FEWER_THAN_STATED, found=cases, planned=stated)


def _tries(case: Element) -> list[tuple[bool, str]]:
    failures = [child for child in case if _tag(child) in FAILURES]
    retried = [(False, _why(child)) for child in case if _tag(child) in RETRIED_FAILURES]
    if failures:
        return [(False, _why(failures[0])), *retried]
    if any(_tag(child) == "skipped" for child in case) or case.get("status") in ("notrun", "disabled"):
        return retried
    return [*retried, (True, "")]


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _why(failure: Element) -> str:
    """The reason for a failure: its trace, then its headline. The last line gives the pattern."""
    trace = (failure.text or "").strip()
    headline = (failure.get("message", "").strip() or trace).partition("\n")[0]
    # pytest marks the lines of the error itself with an E.
    if marked := re.search(r"^[ \t]*E {3,}(.+)", trace, re.MULTILINE):
        headline = marked[1]
    kind = failure.get("type", "")
    if kind not in headline:
        headline = f"{kind}: {headline}".removesuffix(": ")
    return headline if trace in headline else f"{trace}\n{headline}"
