"""Compares a run with an earlier one, task by task."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from evaluations.causes import gettext_noop, shortened
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.report.collecting import LONGEST_NAME
from evaluations.outcomes.report.shape import Baseline, ChangedTask, Report
from evaluations.outcomes.report.table import Table
from evaluations.outcomes.statistics.comparison import SIGNIFICANCE, mcnemar

MAX_LISTED = 1000

EMPTY_BASELINE = gettext_noop("The baseline has no verdict that can be read, so nothing can be compared.")

# An agent's name, which is empty where tasks are paired whoever did them, and a task's.
Key = tuple[str, str]


class Run(NamedTuple):
    report: Report
    table: Table


def compare_runs(new: Run, old: Run, *, max_broken: int | None = None) -> Baseline:
    """Pairs the tasks. A task that passed and is now missing counts as broken."""
    if old.table.no_verdict.all():
        raise BadInput(EMPTY_BASELINE)
    # With one agent on each side, its name may have changed with its model.
    by_agent = max(len(run.table.names.agents) for run in (new, old)) > 1
    now, before = _tries(new.table, by_agent), _tries(old.table, by_agent)
    patterns = _last_patterns(new.table, by_agent)
    paired = [key for key in before if key in now]
    changes = {key: _change(before[key], now[key]) for key in paired}
    missing = [key for key in before if key not in now]
    broken = [key for key in paired if changes[key] < 0] + [key for key in missing if any(before[key])]
    mended = [key for key in paired if changes[key] > 0]
    added_failing = [key for key in now if key not in before and not all(now[key])]
    doubtful = _doubtful(new.report, old.report, len(added_failing), len(missing))

    def fails(count: int) -> Literal["worse", "too many broken"] | None:
        if count > len(mended) and mcnemar(count, len(mended)) < SIGNIFICANCE:
            return "worse"
        return "too many broken" if max_broken is not None and count > max_broken else None

    def listed(keys: Iterable[Key]) -> list[ChangedTask]:
        return [
            {
                "task": shortened(task, LONGEST_NAME),
                "agent": shortened(agent, LONGEST_NAME),
                "before": _share(before.get((agent, task))),
                "now": _share(now.get((agent, task))),
                "pattern": patterns.get((agent, task), ""),
            }
            for agent, task in list(keys)[:MAX_LISTED]
        ]

    p_value = mcnemar(len(broken), len(mended))
    undecided = not paired or bool(fails(len(broken) + doubtful))
    is_better = len(mended) > len(broken) and p_value < SIGNIFICANCE
    verdict = fails(len(broken)) or ("undecided" if undecided else "better" if is_better else "no worse")
    return {
        "verdict": verdict,
        "ok": verdict in ("better", "no worse"),
        "p_value": p_value,
        "max_broken": max_broken,
        "files": [source["file"] for source in old.report["sources"]],
        "passed": old.report["passed"],
        "total": old.report["total"],
        "tasks": len(paired),
        "broken": listed(broken),
        "broken_count": len(broken),
        "mended": listed(mended),
        "mended_count": len(mended),
        "missing": listed(missing),
        "missing_count": len(missing),
        "added_count": len(now) - len(paired),
        "added_failing": listed(added_failing),
        "added_failing_count": len(added_failing),
        "doubtful": doubtful,
        "uneven": sum(len(before[key]) != len(now[key]) for key in paired),
        "warnings": old.report["warnings"],
    }


def _keys(table: Table, by_agent: bool) -> Iterable[Key]:
    agents, tasks = table.names.agents, table.names.tasks
    rows = zip(table.agent.data, table.task.data, strict=True)
    return ((agents[agent] if by_agent else "", tasks[task]) for agent, task in rows)


def _tries(table: Table, by_agent: bool) -> dict[Key, bytearray]:
    """Each task's verdicts in order of time, with 1 for a pass."""
    tries: defaultdict[Key, bytearray] = defaultdict(bytearray)
    for key, passed in zip(_keys(table, by_agent), table.passed.tobytes(), strict=True):
        tries[key].append(passed)
    return dict(tries)


def _last_patterns(table: Table, by_agent: bool) -> dict[Key, str]:
    failures = table.take(~table.passed)
    patterns = map(table.names.patterns.__getitem__, failures.pattern.tolist())
    return dict(zip(_keys(failures, by_agent), patterns, strict=True))


def _change(before: bytearray, now: bytearray) -> int:
    """Below 0 if a task got worse. Both runs count the same number of tries, so retrying gains nothing."""
    tries = min(len(before), len(now))
    change = now[:tries].count(1) - before[:tries].count(1)
    # The tries that were left out must not hide that the task now ends in failure.
    return -1 if change == 0 and len(now) > tries and before[-1] and not now[-1] else change


def _share(tries: bytearray | None) -> list[int] | None:
    return None if tries is None else [tries.count(1), len(tries)]


def _doubtful(new: Report, old: Report, added_failing: int, missing: int) -> int:
    """How many more tasks may have broken: they may fail unseen, or have passed unseen in the baseline."""
    disputed = new["doubt"]["disputed"] if new["doubt"] else 0
    # An unreadable line is a missing task's, which is counted already, or may be a failed try at another.
    disputed += max(0, new["unreadable"] - missing)
    if not old["doubt"]:
        return disputed
    unknown = old["doubt"]["lines"]
    return disputed + (added_failing if unknown is None else min(unknown, added_failing))
