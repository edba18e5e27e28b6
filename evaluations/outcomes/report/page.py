"""The report as one HTML page that needs no other file, in the site's own styles."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import evaluations
from evaluations.outcomes.claims import Judgement
from evaluations.outcomes.report import changes, overview
from evaluations.outcomes.report.sections import Section, sections
from evaluations.outcomes.report.shape import Report, Summary
from evaluations.terminal import printable

STYLESHEETS = ("site.css", "charts.css", "outcomes/report.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
METHOD = (
    "An attempt with no verdict counts as not passed. Intervals are Wilson's, widened where tasks repeat. "
    "Regressions are found by a Bernoulli CUSUM. Times are in UTC."
)


def page(report: Report, claims: Sequence[Judgement] = ()) -> str:
    title = _text(overview.title(report))
    parts = [
        _notice([overview.claim_sentence(each)], caution=each["verdict"] != "supported") for each in claims
    ]
    if baseline := report.get("baseline"):
        parts.insert(0, _notice([changes.verdict_sentence(baseline)], caution=not baseline["ok"]))
    parts.append(_summary(report, overview.leading_sections(report), level=2))
    if lines := report["unreadable_lines"]:
        rows = [(f"{line['file']}: {line['reason']['message']}",) for line in lines]
        reading = f"{report['unreadable']:,} left out."
        parts.append(_section(Section("Unreadable lines", reading, ("Line",), rows), level=2))
    for name, summary in overview.each_agent(report).items():
        parts.append(
            f'<details class="section agent"><summary><h2>Agent {_text(name)}</h2></summary>'
            f"{_summary(summary, [], level=3)}</details>"
        )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>Outcomes: {title}</title><style>{_styles()}</style></head>\n"
        f'<body><main class="page report"><p class="kicker">Outcome report</p><h1>{title}</h1>'
        f'<p class="muted">{_text(overview.provenance(report))}</p>\n{"".join(parts)}\n'
        f'<p class="section muted small">{METHOD}</p></main></body></html>\n'
    )


def _text(words: str) -> str:
    return escape(printable(words))


def _styles() -> str:
    # A wheel holds the static files inside the site's package; a checkout holds them beside it.
    root = Path(evaluations.__file__).parents[1]
    static = next(folder for folder in (root / "trustindex/static", root / "static") if folder.is_dir())
    return "\n".join((static / name).read_text(encoding="utf-8") for name in STYLESHEETS)


def _notice(sentences: Sequence[str], *, caution: bool) -> str:
    paragraphs = "".join(f"<p>{_text(sentence)}</p>" for sentence in sentences)
    return f'<div class="notice{" notice-warning" * caution}">{paragraphs}</div>' if sentences else ""


def _summary(summary: Summary, leading: list[Section], *, level: int) -> str:
    warnings = _notice([f"Warning: {each}" for each in overview.warnings(summary)], caution=True)
    if not summary["total"]:
        return f'<p class="empty">{overview.NO_DATA}</p>{warnings}'
    figures = "".join(
        f"<div><dt>{label}</dt><dd>{_text(value)}<small>{_text(detail)}</small></dd></div>"
        for label, value, detail in overview.headline(summary)
    )
    body = "\n".join(_section(section, level=level) for section in [*leading, *sections(summary)])
    return f'<dl class="stats">{figures}</dl>{warnings}{body}'


def _section(section: Section, *, level: int) -> str:
    body = table_html(section) if section.rows else ""
    if section.chart and section.sparkline:
        body = (
            f"<figure>{section.chart.html()}</figure><details><summary>The numbers</summary>{body}</details>"
        )
    elif section.chart:
        body = f'<div class="columns"><figure>{section.chart.html()}</figure>{body}</div>'
    return (
        f'<section class="section"><h{level}>{section.title}</h{level}>'
        f"<p>{_text(section.reading)}</p>{body}</section>"
    )


def table_html(section: Section) -> str:
    """A section's table, for this page and for a stream's."""
    first, *others = section.columns
    head = f'<th scope="col">{_text(first)}</th>' + "".join(
        f'<th scope="col" class="number">{_text(each)}</th>' for each in others
    )
    rows, language = [], ' lang=""' * section.quotes
    for row in section.rows:
        main, _, small_print = row[0].partition("\n")
        label = _text(main) + (f"<small>{_text(small_print)}</small>" if small_print else "")
        figures = "".join(f'<td class="number">{_text(cell)}</td>' for cell in row[1:])
        rows.append(f'<tr><th scope="row"{language}>{label}</th>{figures}</tr>')
    return (
        f'<div class="table-scroll" tabindex="0" role="group" aria-label="{_text(section.title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
