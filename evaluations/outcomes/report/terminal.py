"""The report for a terminal. All text goes in as `Text`, so none of it is taken for markup."""

from collections.abc import Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from evaluations.outcomes.claims import Judgement
from evaluations.outcomes.notices import shortened
from evaluations.outcomes.report import changes, overview
from evaluations.outcomes.report.formatting import percent
from evaluations.outcomes.report.sections import Section, sections
from evaluations.outcomes.report.shape import Report, Summary
from evaluations.terminal import printable

WIDEST = 110
MAX_ROWS = 11
MAX_CHANGED_TASKS = 50
LONGEST_SMALL_PRINT = 120
BARS = "▁▂▃▄▅▆▇█"
VERDICT_STYLES = {"supported": "bold green", "contradicted": "bold red", "too little data": "bold yellow"}


def show(report: Report, claims: Sequence[Judgement]) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, WIDEST) if console.is_terminal else WIDEST
    with console.capture() as drawn:
        _draw(console, report, claims)
    # Tables pad their lines, which is noise in a log.
    print(*(line.rstrip() for line in drawn.get().splitlines()), sep="\n")


def _draw(console: Console, report: Report, claims: Sequence[Judgement]) -> None:
    console.print(_text(overview.title(report), "bold"))
    console.print(_text(overview.provenance(report), "dim"), end="\n\n")
    _indented(console, _headline(report) if report["total"] else Text(overview.NO_DATA, "bold"))
    if report["warnings"]:
        console.print()
        _indented(console, _warnings(report))
    for section in [*overview.leading_sections(report), *(sections(report) if report["total"] else [])]:
        _section(console, section)
    for name, summary in overview.each_agent(report).items():
        console.print(Text("\n") + _text(f"Agent {name}", "bold cyan"))
        _indented(console, _in_brief(summary))
        if summary["warnings"]:
            _indented(console, _warnings(summary))
    baseline = report.get("baseline")
    if claims or baseline:
        console.print()
    if baseline:
        style = "bold green" if baseline["ok"] else "bold red"
        console.print(_text(changes.verdict_sentence(baseline), style), soft_wrap=True)
    for claim in claims:
        console.print(_text(overview.claim_sentence(claim), VERDICT_STYLES[claim["verdict"]]), soft_wrap=True)


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def _indented(console: Console, content: RenderableType) -> None:
    console.print(Padding(content, (0, 0, 0, 2), expand=False))


def _headline(summary: Summary) -> Table:
    grid = Table.grid(padding=(0, 2))
    for figure in overview.headline(summary):
        grid.add_row(figure.label, Text(figure.value, "bold"), figure.detail)
    return grid


def _warnings(summary: Summary) -> Table:
    grid = Table.grid(padding=(0, 1))
    for warning in overview.warnings(summary):
        grid.add_row(Text("Warning:", "yellow"), _text(warning))
    return grid


def _in_brief(summary: Summary) -> Table:
    grid = Table.grid(padding=(0, 2))
    for figure in overview.headline(summary):
        grid.add_row(figure.label, f"{figure.value}, {figure.detail}")
    for section in sections(summary):
        grid.add_row(section.title, _text(section.reading))
    return grid


def _section(console: Console, section: Section) -> None:
    console.print(Text(f"\n{section.title}", "bold cyan"))
    _indented(console, _text(section.reading))
    if section.sparkline:
        _indented(console, _sparkline(section.sparkline))
    elif section.rows:
        _indented(console, _table(section))
        if len(section.rows) > _most_rows(section):
            _indented(console, Text("More are in --html and --json.", "dim"))


def _most_rows(section: Section) -> int:
    return MAX_CHANGED_TASKS if section.columns == changes.COLUMNS else MAX_ROWS


def _sparkline(rates: Sequence[float]) -> Text:
    # A range of at least a half keeps noise from looking like a cliff.
    low = min(min(rates), max(0, max(rates) - 0.5))
    high = max(max(rates), low + 0.5)
    bars = "".join(BARS[round((rate - low) / (high - low) * (len(BARS) - 1))] for rate in rates)
    return Text.assemble((bars, "cyan"), (f"  {BARS[0]} {percent(low)}  {BARS[-1]} {percent(high)}", "dim"))


def _table(section: Section) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim", collapse_padding=True
    )
    first, *others = section.columns
    table.add_column(first, overflow="fold")
    for column in others:
        table.add_column(column, justify="right", no_wrap=True)
    for row in section.rows[: _most_rows(section)]:
        main, _, small_print = row[0].partition("\n")
        label = _text(main)
        if small_print:
            label += Text("\n") + _text(f"  {shortened(small_print, LONGEST_SMALL_PRINT)}", "dim")
        table.add_row(label, *map(_text, row[1:]))
    return table
