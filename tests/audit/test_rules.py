"""Each of these logs is soundly signed. Only what it says can give it away."""

import re

import pytest

from evaluations.audit.verifier.report import report
from ledger.errors import Invalid
from ledger.formats.bodies import MISSING, SEALED, redacted_marker
from tests.audit.handmade import (
    METHODOLOGY,
    OF_SEVEN,
    PUBLISHED,
    Handmade,
    audited,
    corrected,
    row,
    with_evaluation,
    with_methodology,
)

STARTED = {**OF_SEVEN, "methodology": "1.0"}
WITHDRAWN = {"evaluation": 7, "date": "2024-01-20"}
CHALLENGED = {**OF_SEVEN, "challenge": 1, "item": "a.1"}
AXIS = METHODOLOGY["axes"][0]


def publishing(log=None, body=None, **changes):
    return (log or with_methodology()).add("evaluation.published", PUBLISHED | changes, body)


def correcting(log=None, **changes):
    return (log or with_evaluation()).add("correction.published", corrected(**changes))


def withdrawn():
    return with_evaluation().add("evaluation.withdrawn", WITHDRAWN)


def started():
    return with_methodology().add("evaluation.started", STARTED)


def checked(**options):
    return started().add("check.submitted", OF_SEVEN, {"item": "a.1", "answer": "N"}, **options)


def challenged():
    return with_evaluation().add("challenge.received", CHALLENGED)


def version(log, label, **titles):
    facts = METHODOLOGY | {"version": label, "axes": [AXIS | {"items": list(titles)}]}
    items = [{"id": item, "title": title} for item, title in titles.items()]
    return log.add("methodology.published", facts, {"axes": [{"items": items}]})


def raw(leaf):
    log = with_evaluation().add("note", {})
    log.leaves[2] = leaf(log.leaves[2])
    return log


ONLY_A1_MAY_BE_NA = {"axes": [{"items": [{"id": "a.1", "not_applicable_when": "No tools."}, {"id": "a.2"}]}]}
BROKEN = {
    "2 corrects a.2 from Y, but the answer in force was N": correcting(old="Y", new="N"),
    "3 corrects a.2 from N, but the answer in force was Y": correcting(correcting()),
    "2 corrects a.2 to the answer that it already had": correcting(new="N"),
    "2 names a.9, which is no item": correcting(item="a.9"),
    "2 is dated 2024-01-09, before its evaluation": correcting(date="2024-01-09"),
    "3 is dated 2024-01-11, before": correcting(correcting(), date="2024-01-11", old="Y", new="N"),
    "2 is dated 2024-02-03, which lay in the future": correcting(date="2024-02-03"),
    "2 concerns evaluation 8, which has not been published": correcting(evaluation=8),
    "2 concerns evaluation 7, which has not been published": correcting(started()),
    "3 changes evaluation 7, which entry 2 withdrew": correcting(withdrawn(), date="2024-01-21"),
    "3 changes evaluation 7, which entry 2 withdrew for good": withdrawn().add(
        "evaluation.withdrawn", WITHDRAWN
    ),
    "2 is dated 2024-01-01": with_evaluation().add(
        "evaluation.withdrawn", WITHDRAWN | {"date": "2024-01-01"}
    ),
    "1 leaves a.2 unanswered": publishing(answers={"a.1": "Y"}),
    "1 names b.1": publishing(answers={**PUBLISHED["answers"], "b.1": "Y"}),
    "1 names b.2": publishing(close_calls=["b.2"]),
    "1 is malformed: Invalid enum value 'maybe'": publishing(answers={"a.1": "Y", "a.2": "maybe"}),
    "1 is malformed: Invalid RFC3339 encoded date": publishing(date="2024-02-30"),
    "1 names methodology 2.0, which has not been published": publishing(methodology="2.0"),
    "1 answers a.2 with N/A": publishing(
        with_methodology(ONLY_A1_MAY_BE_NA), answers={"a.1": "NA", "a.2": "NA"}
    ),
    "2 treats evaluation 7 as a draft": publishing(with_evaluation()),
    "2 treats evaluation 7 as a draft, but it has been": with_evaluation().add("ruling.made", OF_SEVEN),
    "2 gives evaluation 7 to bob, but it is of ada": publishing(started(), agent="bob"),
    "3 publishes evaluation 7 under another": publishing(version(started(), "2", x="X"), methodology="2"),
    "3 goes on with evaluation 7": publishing(started().add("evaluation.abandoned", OF_SEVEN)),
    "2 starts evaluation 7 a second time": started().add("evaluation.started", STARTED),
    "3 publishes Y for a.1, but entry 2, on which it rests, sealed N": publishing(
        checked(), {"checks": {"a.1": 2}}
    ),
    "3 rests a.1 on entry 1, which is no check": publishing(checked(), {"checks": {"a.1": 1}}),
    "2 is still withheld as sealed, though entry 3 published it": publishing(checked(shown=SEALED)),
    "2 is withheld as sealed, but no entry of the kind": with_evaluation().add(
        "note", OF_SEVEN, shown=SEALED
    ),
    "2 has lost its body": with_evaluation().add("note", {}, shown=MISSING),
    "2 has lost its body, and is neither": with_evaluation().add("note", {}, shown=b""),
    "2 has a body that is not the one": with_evaluation().add("note", {}, shown=b'{"salt":"0"}'),
    "2 has no body, and entry 9": with_evaluation().add("note", {}, shown=redacted_marker(9)),
    "2 has no body, and entry 3": with_evaluation().add("note", {}, shown=redacted_marker(3)).redact(0),
    "0 is not marked as redacted": with_evaluation().add("entry.redacted", {"entry": 0}),
    "2 redacts entry 2, which does not come before it": with_evaluation().add("entry.redacted", {"entry": 2}),
    "3 redacts entry 0 a second time": with_evaluation().redact(0).add("entry.redacted", {"entry": 0}),
    "1 publishes methodology 1.0 a second time": with_methodology().add("methodology.published", METHODOLOGY),
    "0 lists an item twice": Handmade().add("methodology.published", METHODOLOGY | {"axes": [AXIS, AXIS]}),
    "0 is malformed": Handmade().add("methodology.published", METHODOLOGY | {"axes": [AXIS | {"weight": 0}]}),
    "2 gives the retired id x": version(version(version(Handmade(), "1", x="X"), "2", y="Y"), "3", x="Z"),
    "0 names the agent ada, which has not been registered": Handmade().add("agent.renamed", OF_SEVEN),
    "1 registers the agent ada": Handmade()
    .add("agent.registered", OF_SEVEN)
    .add("agent.registered", OF_SEVEN),
    "2 concerns evaluation 7": started().add("statement.published", OF_SEVEN),
    "3 challenges a.1": withdrawn().add("challenge.received", CHALLENGED),
    "2 rules on challenge 1": with_evaluation().add("challenge.declined", CHALLENGED),
    "3 upholds a challenge, but no correction": challenged().add("challenge.upheld", CHALLENGED),
    "2 gives its number as 3": with_evaluation().add("note", {}, seq=3),
    "2 is in format 2": with_evaluation().add("note", {}, v=2),
    "2 is malformed: Invalid RFC3339 encoded datetime": with_evaluation().add("note", {}, at="today"),
    "2 is malformed: Expected `datetime` with a timezone": with_evaluation().add(
        "n", {}, at="2024-02-01T10:00:00"
    ),
    "2 holds the number 0.5": with_evaluation().add("note", {"rate": 0.5}),
    "2 is not canonical": raw(lambda leaf: leaf.replace(b'"kind"', b'"kind":"other","kind"')),
    "2 is not canonical JSON": raw(lambda leaf: leaf + b" "),
    "2 is malformed: JSON is malformed": raw(lambda leaf: b"\xff" + leaf),
    "2 is malformed": raw(lambda leaf: leaf.replace(b"{}", b'{"a":' + b"[" * 20000 + b"]" * 20000 + b"}")),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_an_entry_that_breaks_a_rule_is_named(fault, tmp_path):
    with pytest.raises(Invalid, match=f"^Entry {re.escape(fault)}"):
        audited(BROKEN[fault].write(tmp_path))


def told(folder):
    return "\n".join(report(audited(folder)))


def test_a_strangers_log_with_only_the_contracts_facts_passes(tmp_path):
    log = publishing(correcting(), evaluation=8, agent="bob")
    log = publishing(log, evaluation=9, date="2024-01-15").add(
        "evaluation.withdrawn", WITHDRAWN | {"evaluation": 9}
    )
    text = told(log.write(tmp_path, [row(yes=2, no=0, overall=100.0), row("bob", rank=2)]))
    assert "3 published, with 1 correction and 1 withdrawal" in text
    assert text.endswith("OK: the audit passed.")


def test_an_empty_log_passes(tmp_path):
    assert "0 entries" in told(Handmade().write(tmp_path, [], methodology=None))


def test_unknown_kinds_and_keys_are_accepted_and_named(tmp_path):
    log = with_evaluation().add("prize.awarded", {"\U0001f600": 1, "\ufffd": 2}, witness="w")
    # RFC 8785 sorts by UTF-16, in which these two change places.
    log.leaves[2] = log.leaves[2].replace(
        '"\ufffd":2,"\U0001f600":1'.encode(), '"\U0001f600":1,"\ufffd":2'.encode()
    )
    assert "only their hashes were checked: prize.awarded (1)." in told(log.write(tmp_path))


def test_evaluations_that_were_never_published_are_counted(tmp_path):
    log = checked(shown=SEALED).add("evaluation.started", STARTED | {"evaluation": 8})
    text = told(log.add("evaluation.abandoned", OF_SEVEN).write(tmp_path, []))
    assert "never published: 2 (evaluation 7 of ada, abandoned; evaluation 8 of ada, open)" in text
    assert "4 match, 1 sealed, 0 redacted" in text


def test_a_clock_that_was_wrong_is_told_but_is_no_fault(tmp_path):
    log = with_methodology().add("evaluation.published", PUBLISHED, at="2020-01-01T00:00:00Z")
    log.add("correction.published", corrected(date="2024-01-10"), at="2020-01-01T00:00:00Z")
    text = told(log.write(tmp_path, [row(yes=2, no=0, overall=100.0)]))
    assert "an earlier time than the one before: 1." in text
    assert "a date that had not yet come: 1, 2." in text


def test_a_correction_may_bear_the_date_of_the_earliest_time_zone(tmp_path):
    assert "OK" in told(correcting(date="2024-02-02").write(tmp_path, [row(yes=2, no=0, overall=100.0)]))


WRONG_SCORES = {
    "ada: “overall” is published as 50.1, but the log gives 50.0": [row() | {"overall": 50.1}, row("bob")],
    "bob: “rank” is published as 2, but the log gives 1": [row(), row("bob", rank=2)],
    "ada: “date” is published": [row(date="2024-01-11"), row("bob")],
    "ada: the axis a is published": [row(yes=2), row("bob")],
    "ada: the axis a is published as null": [row() | {"axes": {}}, row("bob")],
    "ada: “rank” is missing": [{name: value for name, value in row().items() if name != "rank"}, row("bob")],
    'ada: “name” is published as "Ada", but the log gives "Ada Two"': [row(), row("bob")],
    "ada: “rank_range”": [row() | {"rank_range": [1, 2]}, row("bob")],
    "leaves out bob": [row()],
    "has a row for cy": [row(), row("bob"), row("cy")],
    "has a row for bob": [row(), row("bob"), row("bob")],
    "is not in order": [row("bob"), row() | {"name": "Ada Two"}],
}


@pytest.mark.parametrize("fault", WRONG_SCORES)
def test_scores_that_do_not_follow_from_the_leaves_fail(fault, tmp_path):
    log = publishing(with_evaluation(), evaluation=8, agent="bob")
    log.add("agent.registered", {"agent": "ada"}, {"name": "Ada"})
    log.add("agent.renamed", {"agent": "ada"}, {"name": "Ada Two"})
    with pytest.raises(Invalid, match=re.escape(fault)):
        audited(log.write(tmp_path, WRONG_SCORES[fault]))


def test_a_ranking_under_the_wrong_methodology_fails(tmp_path):
    with pytest.raises(Invalid, match="methodology is published as"):
        audited(version(with_evaluation(), "2.0", x="X").write(tmp_path, methodology="2.0"))
