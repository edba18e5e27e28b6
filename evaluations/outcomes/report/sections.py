"""What a summary says, as sentences and tables for the terminal and the HTML report.

A stream's page has sentences of its own, and shows the same tables and charts, translated by `_`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from evaluations.causes import Translate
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
    """One part of a report. A row is a label, then figures. A label's second line is small print."""

    title: str
    reading: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    chart: Chart | None = None
    sparkline: Sequence[float] = ()
    # The labels come from the file, so their language is unknown.
    quotes: bool = False


def sections(summary: Summary) -> list[Section]:
    found = named_sections(summary, str)
    if not any(each["pattern"] for each in summary["patterns"]):
        del found["patterns"]
    return list(filter(None, found.values()))


def named_sections(summary: Summary, gettext: Translate) -> dict[str, Section | None]:
    builders = (_trend, _regressions, _repeats, _patterns, _broken_tasks, _calibration, _asking)
    return {build.__name__[1:]: build(summary, gettext) for build in builders}


def share(part: int, whole: int, _: Translate = str) -> str:
    return _("%(part)s of %(whole)s") % {"part": f"{part:,}", "whole": f"{whole:,}"}


def _trend(summary: Summary, _: Translate) -> Section | None:
    if not (chart := charts.trend_chart(summary, _)):
        return None
    points = summary["trend"]
    quarter = max(1, len(points) // 4)
    (early_passes, early), (late_passes, late) = (
        (sum(point["passed"] for point in part), sum(point["total"] for point in part))
        for part in (points[:quarter], points[-quarter:])
    )
    return Section(
        _("Trend"),
        f"{percent(early_passes / early)} of the first {early:,} attempts passed, "
        f"and {percent(late_passes / late)} of the last {late:,}.",
        (_("From"), _("Attempts"), _("Pass rate"), _("95% interval")),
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


def _regressions(summary: Summary, _: Translate) -> Section:
    found = summary["regressions"]
    if not found:
        too_few = summary["total"] - summary["missing"] <= WARM_UP
        return Section(
            "Regressions", f"Finding one takes over {WARM_UP} attempts." if too_few else "None found."
        )
    latest = found[-1]
    return Section(
        _("Regressions"),
        f"{counted(summary['regression_count'], 'lasting drop')}{', the latest' * (len(found) > 1)} from "
        f"{percent(latest['rate_before'])} to {percent(latest['rate_after'])}, "
        f"beginning at {when(latest['began'], latest['began_attempt'])}.",
        (_("Began"), _("At attempt"), _("Before"), _("After"), _("Detected")),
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


def _repeats(summary: Summary, _: Translate) -> Section | None:
    if not (chart := charts.pass_k_chart(summary, _)):
        return None
    rates, tasks = summary["pass_k"], summary["pass_k_tasks"]
    # The greatest k that most tasks reach. A greater k would describe only a few tasks.
    typical = str(max(2, *(int(k) for k in rates if 2 * tasks[k] > tasks["1"] and int(k) <= 8)))
    return Section(
        _("Repeated tries"),
        f"All of {typical} tries at a task pass {percent(rates[typical])} of the time, and at least one does "
        f"{percent(summary['pass_at_k'][typical])} of the time, "
        f"on {tasks[typical]:,} of {counted(tasks['1'], 'task')}.",
        ("k", _("All pass (pass^k)"), _("95% interval"), _("Any passes (pass@k)"), _("Tasks")),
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


def _broken_tasks(summary: Summary, _: Translate) -> Section | None:
    broken, fixed = summary["broken_task_count"], summary["fixed_task_count"]
    if not broken and not fixed:
        return None
    several_agents = len({each["agent"] for each in summary["broken_tasks"]}) > 1
    return Section(
        _("Used to pass, now fail"),
        f"{counted(broken, 'task')} passed before but not on the latest try; {fixed:,} went the other way.",
        (_("Task"), _("Failed in a row"), _("Passed"), _("Last passed")),
        [
            (
                f"{each['task']}{' (' + each['agent'] + ')' if several_agents else ''}\n{each['pattern']}",
                f"{each['failures']:,}",
                share(each["passes"], each["tries"], _),
                minute(each["last_passed"]),
            )
            for each in summary["broken_tasks"]
        ],
        quotes=True,
    )


def _patterns(summary: Summary, _: Translate) -> Section | None:
    patterns, failures = summary["patterns"], summary["failed"] - summary["missing"]
    if not patterns:
        return None
    rows = []
    for each in patterns:
        label = each["pattern"] or _("No reason given, or redacted")
        for example in each["examples"][:1]:
            last_line = example["why"].rpartition("\n")[2]
            quoted = example["task"] + (f": {last_line}" if last_line not in label else "")
            label += "\n" + _("e.g. %(example)s") % {"example": quoted}
        rows.append(
            (
                label,
                f"{each['count']:,}",
                f"{each['tasks']:,}",
                when(each["last_seen"], each["last_attempt"]),
            )
        )
    return Section(
        _("Failure patterns"),
        f"{counted(summary['pattern_count'], 'pattern')} in {counted(failures, 'failure')}. The commonest, "
        f"with {percent(patterns[0]['count'] / failures)} of them: "
        f"{patterns[0]['pattern'] or NO_REASON}",
        (_("Pattern"), _("Count"), _("Tasks"), _("Last seen")),
        rows,
        quotes=True,
    )


def _calibration(summary: Summary, _: Translate) -> Section | None:
    if not (found := summary["calibration"]):
        return None
    return Section(
        _("Calibration"),
        f"Over {counted(found['count'], 'attempt')} the agent was {percent(found['confidence'])} sure "
        f"on average, and {percent(found['pass_rate'])} passed. "
        f"ECE {found['ece']:.2%}; Brier score {found['brier']:.4f}.",
        (_("Confidence"), _("Attempts"), _("Stated"), _("Passed"), _("95% interval")),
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
        chart=charts.reliability_chart(summary, _),
    )


def _asking(summary: Summary, _: Translate) -> Section | None:
    if not (replay := summary["replay"]):
        return None
    if best := replay["best"]:
        low, high = best["nearly_as_good"]
        limit = f"{best['threshold']:.2f}"
        nearly = f" ({low:.2f} to {high:.2f} is nearly as good)" if low < high else ""
        reading = (
            f"Ask when confidence is below {limit}{nearly}, if a question costs {replay['ask_cost']:.3g} "
            f"of a task's worth. Chosen on the first {best['chosen_on']:,} tasks, and scored "
            f"in the table on the other {best['scored_on']:,}."
        )
        policies = [
            (_("Never"), best["never"]),
            (_("As logged"), best["as_logged"]),
            ("", best["held_out"]),
            (_("Below %(threshold)s, if irreversible") % {"threshold": limit}, best["irreversible_only"]),
            (_("Always"), best["always"]),
        ]
    else:
        reading = f"Too few tasks have steps ({replay['tasks']:,}) to choose a threshold and score it fairly."
        policies = [(_("As logged"), replay["as_logged"]), *(("", p) for p in replay["thresholds"][::25])]
    return replace(policy_table(policies, _), reading=reading, chart=charts.replay_chart(summary, _))


def policy_table(policies: Iterable[tuple[str, Policy | None]], _: Translate) -> Section:
    """A row for each policy. One with no name is called by its threshold."""
    rows = [
        (
            name or _("Below %(threshold)s") % {"threshold": f"{p['threshold']:.2f}"},
            f"{p['let_through']:,}",
            percent(p["success"]),
            f"{p['asks']:.2f}",
            f"{p['needless_asks']:.2f}",
        )
        for name, p in policies
        if p
    ]
    columns = (_("Ask"), _("Irreversible mistakes"), _("Success"), _("Asks a task"), _("Needless"))
    return Section(_("When to ask"), "", columns, rows)
