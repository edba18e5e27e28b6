"""A sheet with one answer a row and a column for the agent, like the site's own answers.csv."""

from dataclasses import dataclass, replace

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.grid import Cell, Grid, Line, filled, is_footnote
from evaluations.sheets.reading.headings import ABOUT_AGENTS, Role, role_of
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings
from evaluations.spellings import answer_in
from methodology.names import comparable

_ROWS_ABOVE_HEADER = 30
_ABOUT = {Role.AGENT: "agent", **ABOUT_AGENTS}
_ALSO_ABOUT = ("methodology", "provenance")


@dataclass(frozen=True)
class AgentRows:
    """One evaluation's rows as a report of its own. `about` has the cells that describe it, by field."""

    grid: Grid
    about: dict[str, Cell]


def split_by_agent(grid: Grid, items: Items, findings: Findings) -> list[AgentRows]:
    """The evaluations in a sheet of this shape. There are none if it has another shape."""
    for start, header in enumerate(grid.rows[:_ROWS_ABOVE_HEADER]):
        roles = [role_of(cell.text) for cell in header]
        if Role.AGENT in roles and Role.ANSWER in roles:
            body = [row for row in grid.rows[start + 1 :] if _texts(row) != _texts(header)]
            answers = {
                answer_in(row[at].text) for row in body for at, r in enumerate(roles) if r is Role.ANSWER
            }
            if any(answers) and any(items.get(cell.text) for row in body for cell in row):
                return _split(grid, header, body, _describing(header, body, items), findings)
    return []


def _texts(row: Line) -> list[str]:
    return [cell.text for cell in row]


def _describing(header: Line, body: list[Line], items: Items) -> dict[str, int]:
    """The columns that describe the evaluation and not the item."""
    columns: dict[str, int] = {}
    # Beside a column headed Agent, one headed Model or Tool does not name the agent.
    for at, cell in sorted(enumerate(header), key=lambda each: comparable(each[1].text) != "agent"):
        role, heading = role_of(cell.text), comparable(cell.text)
        if role in _ABOUT:
            columns.setdefault(_ABOUT[role], at)
        elif heading in _ALSO_ABOUT or (
            heading == "name" and not any(items.get(row[at].text) for row in body)
        ):
            columns[heading] = at
    return columns


def _split(
    grid: Grid, header: Line, body: list[Line], columns: dict[str, int], findings: Findings
) -> list[AgentRows]:
    groups: dict[tuple[str, str], list[Line]] = {}
    for row in body:
        agent = row[columns["agent"]]
        if len(cells := filled(row)) == 1 or is_footnote(row):
            findings.notice(grid.at(cells[0]), _("“%(name)s” was left out"), name=cells[0].name)
        elif not agent.text:
            findings.problem(grid.at(agent), _("these answers have no agent’s name"))
        else:
            date = row[columns["date"]].text if "date" in columns else ""
            groups.setdefault((comparable(agent.text), date), []).append(row)
    others = [at for at in range(len(header)) if at not in columns.values()]
    evaluations = []
    for rows in groups.values():
        about = {}
        for name, at in columns.items():
            if cells := filled(row[at] for row in rows):
                about[name] = cells[0]
            for cell in [cell for cell in cells if comparable(cell.text) != comparable(cells[0].text)][:1]:
                message = _("“%(name)s” differs from “%(other)s” in row %(row)s, for the same agent")
                findings.problem(
                    grid.at(cell), message, name=cell.name, other=cells[0].name, row=cells[0].row
                )
        own = [[row[at] for at in others] for row in (header, *rows)]
        evaluations.append(AgentRows(replace(grid, rows=own), about))
    return evaluations
