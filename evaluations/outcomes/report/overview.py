"""What a report says first: its headline figures, claims and warnings, and its agents side by side."""

from pathlib import PurePath
from typing import NamedTuple

from evaluations.causes import Translate
from evaluations.outcomes.claims import Judgement
from evaluations.outcomes.report.formatting import between, counted, minute, percent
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
    return [
        f"{each['file']}: {each['message']}" if "file" in each else each["message"]
        for each in summary["warnings"]
    ]


def claim_sentence(judgement: Judgement) -> str:
    value, interval = judgement["value"], judgement["interval"]
    if value is None:
        evidence = "it cannot be measured from these attempts"
    elif interval is None:
        evidence = f"counted {value:,}"
    else:
        evidence = f"measured {percent(value)}, 95% interval {between(interval)}"
    return f"{judgement['claim']}: {judgement['verdict']} ({evidence})"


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
    p_value = "<0.001" if pair["p_value"] < 0.001 else f"{pair['p_value']:.3f}"
    counts = (f"{count:,}" for count in (pair["tasks"], pair["only_a"], pair["only_b"]))
    return (f"{result}\n{pair['a']} against {pair['b']}", *counts, p_value)
