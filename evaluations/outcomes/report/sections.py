"""What a summary says, as sentences and tables that the terminal and the page both show."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluations.charts import Chart
from evaluations.outcomes.asking.replay import Policy
from evaluations.outcomes.report import charts
from evaluations.outcomes.report.formatting import between, counted, minute, percent, when
from evaluations.outcomes.report.shape import Summary
from evaluations.outcomes.statistics.regressions import WARM_UP

SHOWN_K = {*range(1, 9), 10, 20, 50}
NO_REASON = "(no reason given)"


@dataclass(frozen=True)
class Section:
    """A row is a label, then figures. A label's second line is small print."""

    title: str
    reading: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    chart: Chart | None = None
    sparkline: Sequence[float] = ()


def sections(summary: Summary) -> list[Section]:
    builders = (_trend, _regressions, _repeats, _patterns, _broken_tasks, _calibration, _asking)
    return [section for build in builders if (section := build(summary))]


def _trend(summary: Summary) -> Section | None:
    if not (chart := charts.trend_chart(summary, str)):
        return None
    points = summary["trend"]
    quarter = max(1, len(points) // 4)
    (early_passes, early), (late_passes, late) = (
        (sum(point["passed"] for point in part), sum(point["total"] for point in part))
        for part in (points[:quarter], points[-quarter:])
    )
    return Section(
        "Trend",
        f"{percent(early_passes / early)} of the first {early:,} attempts passed, "
        f"and {percent(late_passes / late)} of the last {late:,}.",
        ("From", "Attempts", "Pass rate", "95% interval"),
        [
            (
                when(p["start"], p["first_attempt"]),
                f"{p['total']:,}",
                percent(p["pass_rate"]),
                between(p["interval"]),
            )
            for p in points
        ],
        chart=chart,
        sparkline=[point["pass_rate"] for point in points],
    )


def _regressions(summary: Summary) -> Section:
    found = summary["regressions"]
    if not found:
        too_few = summary["total"] - summary["missing"] <= WARM_UP
        return Section(
            "Regressions", f"Finding one takes over {WARM_UP} attempts." if too_few else "None found."
        )
    latest = found[-1]
    return Section(
        "Regressions",
        f"{counted(summary['regression_count'], 'lasting drop')}{', the latest' * (len(found) > 1)} from "
        f"{percent(latest['rate_before'])} to {percent(latest['rate_after'])}, "
        f"beginning at {when(latest['began'], latest['began_attempt'])}.",
        ("Began", "At attempt", "Before", "After", "Detected"),
        [
            (
                minute(each["began"]),
                f"{each['began_attempt']:,}",
                percent(each["rate_before"]),
                percent(each["rate_after"]),
                when(each["detected"], each["detected_attempt"]),
            )
            for each in found
        ],
    )


def listed_k(summary: Summary) -> list[tuple[str, float]]:
    """The values of pass^k that a table has room for."""
    rates = summary["pass_k"]
    return [(k, rate) for k, rate in rates.items() if int(k) in SHOWN_K or int(k) == len(rates)]


def _repeats(summary: Summary) -> Section | None:
    if not (chart := charts.pass_k_chart(summary, str)):
        return None
    rates, tasks = summary["pass_k"], summary["pass_k_tasks"]
    # The greatest k that most tasks reach, as the others rest on a chosen few.
    typical = str(max(2, *(int(k) for k in rates if 2 * tasks[k] > tasks["1"] and int(k) <= 8)))
    return Section(
        "Repeated tries",
        f"All of {typical} tries at a task pass {percent(rates[typical])} of the time, and at least one does "
        f"{percent(summary['pass_at_k'][typical])} of the time, "
        f"on {tasks[typical]:,} of {counted(tasks['1'], 'task')}.",
        ("k", "All pass (pass^k)", "95% interval", "Any passes (pass@k)", "Tasks"),
        [
            (
                k,
                percent(rate),
                between(summary["pass_k_interval"][k]),
                percent(summary["pass_at_k"][k]),
                f"{tasks[k]:,}",
            )
            for k, rate in listed_k(summary)
        ],
        chart=chart,
    )


def _broken_tasks(summary: Summary) -> Section | None:
    broken, fixed = summary["broken_task_count"], summary["fixed_task_count"]
    if not broken and not fixed:
        return None
    several_agents = len({each["agent"] for each in summary["broken_tasks"]}) > 1
    return Section(
        "Used to pass, now fail",
        f"{counted(broken, 'task')} passed before but not on the latest try; {fixed:,} went the other way.",
        ("Task", "Failed in a row", "Passed", "Last passed"),
        [
            (
                f"{each['task']}{' (' + each['agent'] + ')' if several_agents else ''}\n{each['pattern']}",
                f"{each['failures']:,}",
                f"{each['passes']:,} of {each['tries']:,}",
                minute(each["last_passed"]),
            )
            for each in summary["broken_tasks"]
        ],
    )


def _patterns(summary: Summary) -> Section | None:
    patterns, failures = summary["patterns"], summary["failed"] - summary["missing"]
    if not any(each["pattern"] for each in patterns):
        return None
    rows = []
    for each in patterns:
        label = each["pattern"] or NO_REASON
        for example in each["examples"][:1]:
            last_line = example["why"].rpartition("\n")[2]
            label += f"\ne.g. {example['task']}" + (f": {last_line}" if last_line not in label else "")
        rows.append(
            (
                label,
                f"{each['count']:,}",
                f"{each['tasks']:,}",
                when(each["last_seen"], each["last_attempt"]),
            )
        )
    return Section(
        "Failure patterns",
        f"{counted(summary['pattern_count'], 'pattern')} in {counted(failures, 'failure')}. The commonest, "
        f"with {percent(patterns[0]['count'] / failures)} of them: "
        f"{patterns[0]['pattern'] or NO_REASON}",
        ("Pattern", "Count", "Tasks", "Last seen"),
        rows,
    )


def _calibration(summary: Summary) -> Section | None:
    if not (found := summary["calibration"]):
        return None
    return Section(
        "Calibration",
        f"Over {counted(found['count'], 'attempt')} the agent was {percent(found['confidence'])} sure "
        f"on average, and {percent(found['pass_rate'])} passed. "
        f"ECE {found['ece']:.2%}; Brier score {found['brier']:.4f}.",
        ("Confidence", "Attempts", "Stated", "Passed", "95% interval"),
        [
            (
                f"{each['low']:.1f} – {each['high']:.1f}",
                f"{each['count']:,}",
                percent(each["confidence"]),
                percent(each["pass_rate"]),
                between(each["interval"]),
            )
            for each in found["reliability"]
        ],
        chart=charts.reliability_chart(summary, str),
    )


def _asking(summary: Summary) -> Section | None:
    if not (replay := summary["replay"]):
        return None
    policies: dict[str, Policy | None]
    if best := replay["best"]:
        low, high = best["nearly_as_good"]
        limit = f"{best['threshold']:.2f}"
        nearly = f" ({low:.2f} to {high:.2f} is nearly as good)" if low < high else ""
        reading = (
            f"Ask when confidence is below {limit}{nearly}, if a question costs {replay['ask_cost']:.3g} "
            f"of a task's worth. Chosen on the first {best['chosen_on']:,} tasks, and scored "
            f"in the table on the other {best['scored_on']:,}."
        )
        policies = {
            "Never": best["never"],
            "As logged": best["as_logged"],
            f"Below {limit}": best["held_out"],
            f"Below {limit}, if irreversible": best["irreversible_only"],
            "Always": best["always"],
        }
    else:
        reading = f"Too few tasks have steps ({replay['tasks']:,}) to choose a threshold and score it fairly."
        policies = {"As logged": replay["as_logged"]}
        policies |= {f"Below {each['threshold']:.2f}": each for each in replay["thresholds"][::25]}
    return Section(
        "When to ask",
        reading,
        ("Ask", "Irreversible mistakes", "Success", "Asks a task", "Needless"),
        [
            (
                name,
                f"{p['let_through']:,}",
                percent(p["success"]),
                f"{p['asks']:.2f}",
                f"{p['needless_asks']:.2f}",
            )
            for name, p in policies.items()
            if p
        ],
        chart=charts.replay_chart(summary, str),
    )
