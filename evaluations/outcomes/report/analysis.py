"""From attempts, or files of them, to a report."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import msgspec
import numpy as np

from evaluations.causes import gettext_noop
from evaluations.outcomes.asking.model import Setting
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import BadInput, Notice, notice, shortened
from evaluations.outcomes.readers import Reading
from evaluations.outcomes.readers.batches import batched
from evaluations.outcomes.readers.notes import MAX_NAMED_LINES
from evaluations.outcomes.report.baseline import Run
from evaluations.outcomes.report.collecting import LONGEST_NAME, Collector
from evaluations.outcomes.report.doubt import UNREADABLE as UNREADABLE
from evaluations.outcomes.report.doubt import unknowns_in
from evaluations.outcomes.report.shape import VERSION, Report, SourceFile, Summary
from evaluations.outcomes.report.summary import summarise
from evaluations.outcomes.report.table import Table
from evaluations.outcomes.statistics.arrays import first_and_last, renumbered, tally
from evaluations.outcomes.statistics.comparison import Comparison, compare

MAX_AGENTS = 20
MAX_COMPARED_AGENTS = 5
MAX_MISSING = 10_000_000

REPEATED_LINES = gettext_noop("Lines that are an exact repeat of an earlier one: %(count)s. Each is counted.")
NO_SUCH_AGENT = gettext_noop("No attempt is by an agent called “%(agent)s”.")
UNREAD_COSTS = gettext_noop("Costs that are not plain numbers, left out of the sum: %(count)s.")
SKIPPED = gettext_noop("Skipped tests, left out: %(count)s.")
SHARED_TASKS = gettext_noop(
    "Tasks whose names are in more than one file: %(count)s. They are pooled as one agent's repeated tries. "
    "If the files number different tasks alike, report on each alone. To compare two runs, use --baseline."
)
TOTAL_TOO_SMALL = gettext_noop(
    "The stated total, %(total)s, is less than the %(found)s attempts that were found."
)
TOTAL_TOO_LARGE = gettext_noop("The stated total, %(total)s, is more than ten million above what was found.")


def analyse(
    attempts: Iterable[Attempt],
    *,
    total: int | None = None,
    ask_cost: float = Setting.ask_cost,
    noted: Sequence[Notice] = (),
) -> Report:
    """Reports on attempts. `total` is how many there should be: missing ones count as not passed.

    `noted` are the readers' warnings, which say what is unknown. They are not added to the report's own.
    """
    collector = Collector()
    for batch in batched(enumerate(attempts)):
        collector.add(batch.attempts, list(map(msgspec.json.encode, batch.attempts)))
    return _run(collector, total, ask_cost, noted).report


def analyse_files(
    readings: Iterable[Reading],
    *,
    total: int | None = None,
    ask_cost: float = Setting.ask_cost,
    agent: str | None = None,
) -> Report:
    """Reports on files, with the readers' warnings. It is several times quicker than `analyse`."""
    return read_run(readings, total=total, ask_cost=ask_cost, agent=agent).report


def read_run(
    readings: Iterable[Reading],
    *,
    total: int | None = None,
    ask_cost: float = Setting.ask_cost,
    agent: str | None = None,
) -> Run:
    """Like `analyse_files`, but also returns the attempts, for a comparison with a baseline."""
    collector = Collector()
    sources: list[SourceFile] = []
    noted, runs = [], []
    for reading in readings:
        before = collector.attempts
        for batch in reading.batches(keep_unknown=False, for_report=True):
            attempts, _, lines = batch if agent is None else batch.by(agent)
            collector.add(attempts, lines)
        sources.append(
            {"file": reading.notes.file, "format": reading.format, "attempts": collector.attempts - before}
        )
        noted.append(reading.notes)
        # A ledger with times is expected to repeat the tasks of the file before it.
        if not (reading.is_ledger and collector.has_times(before)):
            runs.append(slice(before, collector.attempts))
    if agent is not None and not collector.attempts:
        raise BadInput(NO_SUCH_AGENT, agent=agent)
    warnings: list[Notice] = [
        {**warning, "file": notes.file} if len(noted) > 1 else warning
        for notes in noted
        for warning in notes.warnings
    ]
    unreadable, skipped = sum(notes.unreadable for notes in noted), sum(notes.skipped for notes in noted)
    counts = {UNREADABLE: unreadable, SKIPPED: skipped, SHARED_TASKS: collector.shared_tasks(runs)}
    warnings += [notice(template, count=count) for template, count in counts.items() if count]
    run = _run(collector, total, ask_cost, warnings)
    lines_named = [line for notes in noted for line in notes.unreadable_lines][:MAX_NAMED_LINES]
    run.report.update(
        {"sources": sources, "skipped": skipped, "unreadable": unreadable, "unreadable_lines": lines_named}
    )
    run.report["warnings"] += warnings
    return run


def _run(collector: Collector, total: int | None, ask_cost: float, noted: Sequence[Notice]) -> Run:
    missing = 0 if total is None else total - collector.attempts
    if not 0 <= missing <= MAX_MISSING:
        raise BadInput(
            TOTAL_TOO_SMALL if missing < 0 else TOTAL_TOO_LARGE, total=total or 0, found=collector.attempts
        )
    unknowns = unknowns_in(noted)
    if total is not None:
        # The stated total takes the place of the files' own, but cannot make a line readable.
        unreadable = unknowns_in(each for each in noted if each["template"] == UNREADABLE).absent
        unknowns = unknowns._replace(absent=max(missing, unreadable), absent_passes=0)
    repeated, table = collector.repeated_lines(), collector.table()
    overall = summarise(table, ask_cost=ask_cost, missing=missing, unknowns=unknowns)
    agents: dict[str, Summary] = {}
    first_verdicts: dict[str, dict[int, bool]] = {}
    several = len(table.names.agents) > 1
    for code in np.argsort(-tally(table.agent), kind="stable")[:MAX_AGENTS].tolist():
        name = shortened(table.names.agents[code], LONGEST_NAME)
        own = table.take(np.flatnonzero(table.agent == code)) if several else table
        agents[name] = summarise(own, ask_cost=ask_cost) if several or missing else overall
        if several and name and len(first_verdicts) < MAX_COMPARED_AGENTS:
            first_verdicts[name] = _first_verdicts(own)
        del own
    counts = {REPEATED_LINES: repeated, UNREAD_COSTS: collector.models.unread_costs}
    report: Report = {
        **overall,  # type: ignore[typeddict-item]
        "warnings": overall["warnings"]
        + [notice(template, count=count) for template, count in counts.items() if count],
        "version": VERSION,
        "sources": [],
        "skipped": 0,
        "repeated_lines": repeated,
        "unreadable": 0,
        "unreadable_lines": [],
        "agents": agents,
        "agent_count": len(table.names.agents),
        "comparisons": _comparisons(first_verdicts),
        "models": collector.models.busiest(),
        "cost": collector.models.cost(),
    }
    return Run(report, table)


def _first_verdicts(table: Table) -> dict[int, bool]:
    """Each task's first verdict. Agents are compared on these, so that retrying gains nothing."""
    first, _ = first_and_last(renumbered(table.task))
    return dict(zip(table.task[first].tolist(), table.passed[first].tolist(), strict=True))


def _comparisons(verdicts: dict[str, dict[int, bool]]) -> list[Comparison]:
    pairs = (compare(a, verdicts[a], b, verdicts[b]) for a, b in combinations(verdicts, 2))
    return [pair for pair in pairs if pair["tasks"]]
