"""What one <testcase> of a JUnit report says, in the dialects of the common test runners."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from evaluations.outcomes.readers import totals
from evaluations.outcomes.readers.notes import Notes

FAILURES = ("failure", "error")
RETRIED_FAILURES = ("flakyFailure", "flakyError", "rerunFailure", "rerunError", "rerun")
# These say nothing about the verdict.
ATTACHMENTS = ("system-out", "system-err", "properties", "property", "attachments", "attachment")
STATUSES = {
    spelling: meaning
    for meaning, spellings in {
        "passed": "run completed pass passed success successful succeeded ok",
        "failed": "fail failed failure error errored broken crashed timeout timedout aborted interrupted",
        "skipped": "skip skipped notrun disabled ignored pending todo suppressed",
    }.items()
    for spelling in spellings.split()
}
# Attributes whose value is a status, and those that are a flag, a count or a message for one.
STATUS_KEYS = ("status", "result", "outcome", "state", "verdict")
FLAG_KEYS = STATUSES.keys() - {"run", "completed", "timeout"} | {"failures", "errors"}
UNSET = ("false", "no", "0")
BARE_MESSAGE = re.compile(r"(?i)(test ?(case)? ?)?(fail(ed|ure)?|error)?[.:!]?")
# Lines that Go's runner writes around a test's own output.
RUNNER_LINE = re.compile(r"=== [A-Z]+ |--- [A-Z]+:|FAIL\b|Error Trace:")


class Try(NamedTuple):
    passed: bool | None
    why: str = ""


class Case(NamedTuple):
    """A test's tries, of which a skipped test has none. `failures` is how many a header could count."""

    number: int
    name: str
    tries: list[Try]
    failures: int = 0
    is_teardown: bool = False
    # How many skips a header could count.
    skips: int = 0


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def meaning_of(status: str) -> str | None:
    return STATUSES.get(re.sub("[ _-]", "", status.lower()))


def read_case(case: Element, name: str, number: int, notes: Notes) -> Case:
    skips = [child for child in case if tag_of(child).lower() in ("skipped", "skip")]
    said = _said_by_attributes(case)
    found = _judged(case, skips, said, name, number, notes)
    return found._replace(skips=len(skips) or int("skipped" in said.values()))


def _said_by_attributes(case: Element) -> dict[str, str | None]:
    """Each attribute that bears on the verdict, as written, with its meaning if that is known."""
    said: dict[str, str | None] = {}
    for name, value in case.items():
        key, value = name.lower(), value.strip()
        if value and key in STATUS_KEYS:
            said[f'{name}="{value}"'] = meaning_of(value)
        elif value and key in FLAG_KEYS:
            meaning, is_set = STATUSES.get(key, "failed"), value.lower() not in UNSET
            if is_set or meaning == "passed":
                said[f'{name}="{value}"'] = meaning if is_set else "failed"
    return said


def _judged(
    case: Element, skips: list[Element], said: dict[str, str | None], name: str, number: int, notes: Notes
) -> Case:
    failures = [child for child in case if tag_of(child).lower() in FAILURES]
    retried = [Try(False, reason(child)) for child in case if tag_of(child) in RETRIED_FAILURES]
    # Node runs a test that is marked "todo", and does not count its failure.
    if any(skip.get("type") == "todo" for skip in skips):
        return Case(number, name, [], len(failures))
    if failures:
        is_teardown = bool(re.match("failed on teardown|test teardown", failures[0].get("message", "")))
        tries = [Try(False, reason(failures[0], _output(case))), *retried]
        return Case(number, name, tries, len(failures) + len(retried), is_teardown)
    if "failed" in said.values():
        marks = ", ".join(said).replace('"', "")
        why = case.get("failure") or case.get("error") or _output(case) or f"Marked as {marks}"
        return Case(number, name, [Try(False, why), *retried], 1 + len(retried))
    if skips and _could_not_start(case, skips[0]):
        return Case(number, name, [Try(False, skips[0].attrib["message"])])
    if skips or "skipped" in said.values():
        return Case(number, name, retried, len(retried))
    unknown = [f"<{tag_of(child)}>" for child in case if tag_of(child) not in ATTACHMENTS + RETRIED_FAILURES]
    unknown += [written for written, meaning in said.items() if meaning is None]
    if unknown:
        notes.tally(totals.UNKNOWN_RESULT, number, unknown[0])
        return Case(number, name, [*retried, Try(None, f"Not understood: {unknown[0]}")], 1 + len(retried))
    return Case(number, name, [*retried, Try(True)], len(retried))


def _could_not_start(case: Element, skip: Element) -> bool:
    """Whether CTest failed a test that it could not start. Its report calls such a test skipped."""
    message = skip.get("message", "")
    is_ctest = case.get("classname") == case.get("name") or message.startswith("Unable to find")
    on_purpose = message.startswith(("SKIP_", "Disabled"))
    return case.get("status") == "notrun" and is_ctest and bool(message) and not on_purpose


def _output(case: Element) -> str:
    """The last line that the test printed."""
    printed = (child.text or "" for child in case if tag_of(child) in ("system-out", "system-err"))
    return "\n".join(printed).strip().rpartition("\n")[2]


def reason(failure: Element, otherwise: str = "") -> str:
    """The reason for a failure: its trace, then its headline. The last line gives the pattern."""
    trace = (failure.text or "").strip()
    headline = failure.get("message", "").strip().partition("\n")[0]
    # pytest marks the lines of the error itself with an E.
    if marked := re.search(r"^[ \t]*E {3,}(.+)", trace, re.MULTILINE):
        headline = marked[1]
    elif BARE_MESSAGE.fullmatch(headline):
        headline = _telling_line(trace) or otherwise or headline
    kind = failure.get("type", "")
    if kind not in headline and not (headline and BARE_MESSAGE.fullmatch(kind)):
        headline = f"{kind}: {headline}".removesuffix(": ")
    return headline if trace in headline else f"{trace}\n{headline}"


def _telling_line(trace: str) -> str:
    lines = [line.strip() for line in trace.splitlines()]
    if trace.startswith("Traceback"):
        return lines[-1]
    telling = (line for line in lines if not (BARE_MESSAGE.fullmatch(line) or RUNNER_LINE.match(line)))
    # A line such as "cart_test.go:12:" only says where.
    return next((line for line in telling if not re.fullmatch(r"\S+:\d+:?", line)), "")
