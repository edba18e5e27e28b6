"""From attempts, or files of them, to a report."""

from collections.abc import Iterable
from itertools import combinations

import msgspec
import numpy as np

from evaluations.causes import gettext_noop
from evaluations.outcomes.asking.model import Setting
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import BadInput, notice, shortened
from evaluations.outcomes.readers import Reading
from evaluations.outcomes.readers.batches import batched
from evaluations.outcomes.readers.notes import MAX_NAMED_LINES
from evaluations.outcomes.report.collecting import LONGEST_NAME, Collector
from evaluations.outcomes.report.shape import VERSION, Report, SourceFile, Summary
from evaluations.outcomes.report.summary import summarise
from evaluations.outcomes.report.table import Table
from evaluations.outcomes.statistics.arrays import first_and_last, renumbered
from evaluations.outcomes.statistics.comparison import Comparison, compare

MAX_AGENTS = 20
MAX_COMPARED_AGENTS = 5
MAX_MISSING = 10_000_000

REPEATED_LINES = gettext_noop("Lines that are an exact repeat of an earlier one: %(count)s. Each is counted.")
NO_SUCH_AGENT = gettext_noop("No attempt is by an agent called “%(agent)s”.")
SKIPPED = gettext_noop("Skipped tests, left out: %(count)s.")
UNREADABLE = gettext_noop("Unreadable lines, left out: %(count)s. They may hide failures.")
TOTAL_TOO_SMALL = gettext_noop(
    "The stated total, %(total)s, is less than the %(found)s attempts that were found."
)
TOTAL_TOO_LARGE = gettext_noop("The stated total, %(total)s, is more than ten million above what was found.")


def analyse(
    attempts: Iterable[Attempt], *, total: int | None = None, ask_cost: float = Setting.ask_cost
) -> Report:
    """Reports on attempts. `total` is how many there should be: missing ones count as not passed."""
    collector = Collector()
    for batch in batched(enumerate(attempts)):
        collector.add(batch.attempts, list(map(msgspec.json.encode, batch.attempts)))
    return _report(collector, total, ask_cost)


def analyse_files(
    readings: Iterable[Reading],
    *,
    total: int | None = None,
    ask_cost: float = Setting.ask_cost,
    agent: str | None = None,
) -> Report:
    """Reports on files, with the readers' warnings. It is several times quicker than `analyse`."""
    collector = Collector()
    sources: list[SourceFile] = []
    noted = []
    for reading in readings:
        before = collector.attempts
        for batch in reading.batches(keep_unknown=False):
            attempts, _, lines = batch if agent is None else batch.by(agent)
            collector.add(attempts, lines)
        sources.append(
            {"file": reading.notes.file, "format": reading.format, "attempts": collector.attempts - before}
        )
        noted.append(reading.notes)
    if agent is not None and not collector.attempts:
        raise BadInput(NO_SUCH_AGENT, agent=agent)
    report = _report(collector, total, ask_cost)
    report["sources"] = sources
    report["skipped"] = sum(notes.skipped for notes in noted)
    report["unreadable"] = sum(notes.unreadable for notes in noted)
    report["unreadable_lines"] = [line for notes in noted for line in notes.unreadable_lines][
        :MAX_NAMED_LINES
    ]
    for notes in noted:
        for warning in notes.warnings:
            if len(noted) > 1:
                warning = {**warning, "file": notes.file}
            report["warnings"].append(warning)
    counts = {UNREADABLE: report["unreadable"], SKIPPED: report["skipped"]}
    report["warnings"] += [notice(template, count=count) for template, count in counts.items() if count]
    return report


def _report(collector: Collector, total: int | None, ask_cost: float) -> Report:
    missing = 0 if total is None else total - collector.attempts
    if not 0 <= missing <= MAX_MISSING:
        raise BadInput(
            TOTAL_TOO_SMALL if missing < 0 else TOTAL_TOO_LARGE, total=total or 0, found=collector.attempts
        )
    repeated, table = collector.repeated_lines(), collector.table()
    overall = summarise(table, ask_cost=ask_cost, missing=missing)
    agents: dict[str, Summary] = {}
    first_verdicts: dict[str, dict[int, bool]] = {}
    several = len(table.names.agents) > 1
    for code in np.argsort(-np.bincount(table.agent), kind="stable")[:MAX_AGENTS].tolist():
        name = shortened(table.names.agents[code], LONGEST_NAME)
        own = table.take(np.flatnonzero(table.agent == code)) if several else table
        agents[name] = summarise(own, ask_cost=ask_cost) if several or missing else overall
        if several and name and len(first_verdicts) < MAX_COMPARED_AGENTS:
            first_verdicts[name] = _first_verdicts(own)
    return {
        **overall,
        "warnings": overall["warnings"] + ([notice(REPEATED_LINES, count=repeated)] if repeated else []),
        "version": VERSION,
        "sources": [],
        "skipped": 0,
        "repeated_lines": repeated,
        "unreadable": 0,
        "unreadable_lines": [],
        "agents": agents,
        "agent_count": len(table.names.agents),
        "comparisons": _comparisons(first_verdicts),
    }


def _first_verdicts(table: Table) -> dict[int, bool]:
    """Each task's first verdict. Agents are compared on these, so that retrying gains nothing."""
    first, _ = first_and_last(renumbered(table.task))
    return dict(zip(table.task[first].tolist(), table.passed[first].tolist(), strict=True))


def _comparisons(verdicts: dict[str, dict[int, bool]]) -> list[Comparison]:
    pairs = (compare(a, verdicts[a], b, verdicts[b]) for a, b in combinations(verdicts, 2))
    return [pair for pair in pairs if pair["tasks"]]
