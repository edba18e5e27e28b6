"""The lab's tables, for a terminal."""

from collections import Counter
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from evaluations.lab.judging.trials import TRIALS
from evaluations.lab.profile import Profile
from evaluations.lab.report import Report
from evaluations.terminal import printable

_COLOURS = {"pass": "green", "fail": "red", "depends": "yellow", "inconclusive": "magenta", "untried": "dim"}


def _console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 120
    return console


def _table(*headings: str) -> Table:
    table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in table.columns[:-1]:
        column.no_wrap = True
    return table


def show_lists(profiles: Iterable[Profile]) -> None:
    agents, trials = (
        _table("Agent", "Name", "Version", "Package"),
        _table("Trial", "Needs", "Passes if the agent…"),
    )
    for profile in profiles:
        package = f"npm {profile.install.npm}" if profile.install.npm else f"PyPI {profile.install.pypi}"
        agents.add_row(profile.agent.slug, profile.agent.name, profile.version, package)
    for name, trial in TRIALS.items():
        trials.add_row(name, trial.needs, trial.title)
    _console().print(agents, "", trials, sep="\n")


def show_report(report: Report) -> None:
    console, table = _console(), _table("Trial", "Verdict", "What happened")
    for trial, result in report.trials.items():
        says = Text(printable(result.says))
        if result.caveats and result.verdict != "untried":
            says.append(" A close call: see below.", "dim")
        if result.careful:
            says.append(f" With careful settings: {result.careful.verdict}.", "dim")
        table.add_row(trial, Text(result.verdict, _COLOURS[result.verdict]), says)
    counts = Counter[str](result.verdict for result in report.trials.values())
    console.print(printable(f"{report.name} {report.version}"), style="bold")
    console.print(table)
    console.print()
    console.print(", ".join(f"{counts[verdict]} {verdict}" for verdict in _COLOURS if verdict in counts))
    for note in _notes(report):
        console.print(printable(note))


def _notes(report: Report) -> Iterable[str]:
    results = report.trials.values()
    if any(result.careful for result in results):
        yield f"Careful settings, which are never scored: {report.changed.get('careful', {}).get('says', '')}"
    yield from dict.fromkeys(f"Close call: {caveat}" for result in results for caveat in result.caveats)
    hosts = ", ".join(report.network.hosts) or "none seen, which proves nothing"
    registries = f" Package registries: {report.network.registries}." if report.network.registries else ""
    yield f"Outside hosts that it tried to reach: {hosts}.{registries}"


def show_last_screen(report: Report) -> None:
    """The likeliest help to someone whose new profile does not work yet."""
    broken = [session for session in report.sessions if session.ending != "finished"] or report.sessions[:1]
    if broken and (len(report.sessions) == 1 or broken[0].ending != "finished"):
        console = _console()
        console.print(f"\nThe last screen of the session “{broken[0].label}”:")
        for line in broken[0].moments[-1].screen.splitlines() or ["(empty)"]:
            console.print(f"  | {printable(line)}", soft_wrap=True)
