"""What a report says about the baseline."""

from evaluations.outcomes.report.formatting import NOTHING, counted, p_value, percent
from evaluations.outcomes.report.sections import Section, share
from evaluations.outcomes.report.shape import Baseline, ChangedTask, Report

COLUMNS = ("Task", "Passed before", "Passed now")


def verdict_sentence(baseline: Baseline) -> str:
    broken, limit = baseline["broken_count"], baseline["max_broken"]
    counts = f"{counted(broken, 'task')} broke and {baseline['mended_count']:,} mended"
    test = f"{counts} (p {p_value(baseline['p_value'], '= ')})"
    match baseline["verdict"]:
        case "worse":
            return f"Worse than the baseline: {test}."
        case "too many broken":
            return f"Too many broken tasks: {counts}, and --max-broken allows {limit}."
        case "better":
            return f"Better than the baseline: {test}."
        case "undecided" if not baseline["tasks"]:
            return "Cannot be compared with the baseline: the two runs have no task in common."
        case "undecided":
            more = baseline["doubtful"]
            return f"May be worse than the baseline: {counts}, and unknown lines may hide {more:,} more."
    if not broken:
        return f"No worse than the baseline: no task broke, and {baseline['mended_count']:,} mended."
    hint = " --max-broken 0 fails on any broken task." if limit is None else ""
    return f"Not significantly worse than the baseline: {test}.{hint}"


def baseline_sections(report: Report) -> list[Section]:
    if not (baseline := report.get("baseline")):
        return []
    passed, total = baseline["passed"], baseline["total"]
    reading = (
        f"{share(passed, total)} passed before ({percent(passed / total)}), and "
        f"{share(report['passed'], report['total'])} now ({percent(report['pass_rate'])}). "
        f"Tasks in both runs: {baseline['tasks']:,}; missing now: {baseline['missing_count']:,}; "
        f"new: {baseline['added_count']:,}."
    )
    if baseline["uneven"]:
        reading += (
            f" Tasks with unequal numbers of tries, compared on the first ones: {baseline['uneven']:,}."
        )
    lists = (
        (
            "Broken",
            "Worse than before, or passed and now missing",
            baseline["broken"],
            baseline["broken_count"],
        ),
        ("Mended", "Better than before", baseline["mended"], baseline["mended_count"]),
        ("Missing", "In the baseline, but not in this run", baseline["missing"], baseline["missing_count"]),
        (
            "New and failing",
            "Not in the baseline",
            baseline["added_failing"],
            baseline["added_failing_count"],
        ),
    )
    return [
        Section("Against the baseline", reading),
        *(
            Section(
                title, f"{meaning}: {counted(count, 'task')}.", COLUMNS, list(map(_row, tasks)), quotes=True
            )
            for title, meaning, tasks, count in lists
            if count
        ),
    ]


def _row(change: ChangedTask) -> tuple[str, str, str]:
    label = " ".join(change["task"].splitlines()) + (f" ({change['agent']})" if change["agent"] else "")
    before, now = change["before"], change["now"]
    return (
        f"{label}\n{change['pattern']}",
        share(before[0], before[1]) if before else NOTHING,
        share(now[0], now[1]) if now else "missing",
    )
