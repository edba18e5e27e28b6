"""What a report says first: its headline figures, claims and warnings, and its agents side by side."""

from pathlib import PurePath
from typing import NamedTuple, cast

from evaluations.causes import Notice, Translate
from evaluations.outcomes.claims import Judgement
from evaluations.outcomes.report.changes import baseline_sections
from evaluations.outcomes.report.formatting import NOTHING, between, counted, minute, money, p_value, percent
from evaluations.outcomes.report.sections import Section, share
from evaluations.outcomes.report.shape import Report, Summary
from evaluations.outcomes.statistics.comparison import Comparison

NO_DATA = "No data"
NO_AGENT = "(no agent)"


class Figure(NamedTuple):
    label: str
    value: str
    detail: str


def headline(summary: Summary) -> list[Figure]:
    figures = [
        Figure("Pass rate", percent(summary["pass_rate"]), f"95% interval {between(summary['interval'])}"),
        Figure(
            "Passed", share(summary["passed"], summary["total"]), f"on {counted(summary['tasks'], 'task')}"
        ),
    ]
    if summary["first_attempts"]["total"] < summary["total"]:
        for label, s in (
            ("First attempts", summary["first_attempts"]),
            ("In the end", summary["in_the_end"]),
        ):
            figures.append(Figure(label, percent(s["rate"]), share(s["passed"], s["total"])))
    return figures


def title(report: Report) -> str:
    names = [PurePath(source["file"]).name or source["file"] for source in report["sources"]]
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")


def provenance(report: Report) -> str:
    parts = [", ".join(dict.fromkeys(source["format"] for source in report["sources"]))]
    if report["agent_count"] == 1:
        parts += report["agents"]
    if report["first_time"]:
        parts.append(
            " to ".join(dict.fromkeys(map(minute, (report["first_time"], report["last_time"])))) + " UTC"
        )
    return " · ".join(filter(None, parts))


def warnings(summary: Summary) -> list[str]:
    """The summary's warnings, and then those about its baseline."""
    baseline = cast(Report, summary).get("baseline")
    about_baseline = (
        [f"In the baseline: {_worded(each)}" for each in baseline["warnings"]] if baseline else []
    )
    return [*map(_worded, summary["warnings"]), *about_baseline]


def _worded(warning: Notice) -> str:
    return f"{warning['file']}: {warning['message']}" if "file" in warning else warning["message"]


def claim_sentence(judgement: Judgement) -> str:
    value, interval = judgement["value"], judgement["interval"]
    if value is None:
        evidence = "it cannot be measured from these attempts"
    elif interval is None:
        evidence = f"counted {value:,}"
    else:
        evidence = f"measured {percent(value)}, 95% interval {between(interval)}"
    return f"{judgement['claim']}: {judgement['verdict']} ({evidence}){what_would_settle(judgement)}"


def what_would_settle(judgement: Judgement, _: Translate = str, before: str = ". ") -> str:
    """A sentence on what would settle a claim that has too little data, after `before`. Or nothing."""
    if judgement.get("in_doubt"):
        return before + _("Lines that are unreadable, missing or not understood could overturn it.")
    if needed := judgement.get("tasks_needed"):
        if judgement["value"] is None:
            sentence = _("It takes at least %(count)s tasks with enough tries to support it.")
        else:
            sentence = _("At this rate, about %(count)s tasks in all would settle it.")
        return before + sentence % {"count": f"{needed:,}"}
    if judgement["verdict"] == "too little data" and judgement["interval"]:
        return before + _("At this rate, no number of tasks would settle it.")
    return ""


def leading_sections(report: Report) -> list[Section]:
    """The sections about the whole report, which come before those of a summary."""
    return [*baseline_sections(report), *agent_sections(report), *filter(None, [models_section(report)])]


def models_section(report: Report, _: Translate = str) -> Section | None:
    if not (models := report.get("models")):
        return None
    reading = _("No line states a cost.")
    if report["cost"] is not None:
        reading = _("The stated costs add up to %(cost)s.") % {"cost": money(report["cost"])}
    rows = [
        (
            use["model"] or NOTHING,
            use["version"] or NOTHING,
            share(use["passed"], use["total"], _),
            money(use["cost"]),
            money(use["cost"] and use["cost"] / use["costed"]),
        )
        for use in models
    ]
    columns = (_("Model"), _("Version"), _("Passed"), _("Cost"), _("Cost an attempt"))
    return Section(_("Models and cost"), reading, columns, rows, quotes=True)


def each_agent(report: Report) -> dict[str, Summary]:
    """Each agent's summary by name. It is empty where the whole report is one agent's."""
    return {
        name or NO_AGENT: summary for name, summary in report["agents"].items() if report["agent_count"] > 1
    }


def agent_sections(report: Report, _: Translate = str) -> list[Section]:
    if not (agents := each_agent(report)):
        return []
    cut = f" These are the {len(agents)} with most attempts." if len(agents) < report["agent_count"] else ""
    side_by_side = Section(
        _("By agent"),
        f"{counted(report['agent_count'], 'agent')}.{cut}",
        (_("Agent"), _("Passed"), _("Pass rate"), _("95% interval"), _("Tasks"), _("Regressions")),
        [
            (
                name,
                share(s["passed"], s["total"], _),
                percent(s["pass_rate"]),
                between(s["interval"]),
                f"{s['tasks']:,}",
                f"{s['regression_count']:,}",
            )
            for name, s in agents.items()
        ],
    )
    if not report["comparisons"]:
        return [side_by_side]
    paired = Section(
        "On the same tasks",
        "Exact McNemar test, on each agent's first attempt at the tasks that both tried.",
        ("Result", "Tasks", "Only first passed", "Only second", "p"),
        list(map(_comparison_row, report["comparisons"])),
    )
    return [side_by_side, paired]


def _comparison_row(pair: Comparison) -> tuple[str, ...]:
    result = f"{pair['better']} is better" if pair["better"] else "Not distinguishable"
    counts = (f"{count:,}" for count in (pair["tasks"], pair["only_a"], pair["only_b"]))
    return (f"{result}\n{pair['a']} against {pair['b']}", *counts, p_value(pair["p_value"]))
