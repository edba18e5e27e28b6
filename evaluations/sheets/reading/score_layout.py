"""Finding the table in a score sheet: which way round it lies, its header, and what each row is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Cell, Grid, Line, filled, is_footnote, too_many_items
from evaluations.sheets.reading.headings import ABOUT_AGENTS, SUMS, Role, qualified, role_of
from evaluations.sheets.reading.items import Items, sole_match
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.tables import read_table
from evaluations.sheets.reading.totals import number_in
from evaluations.spellings import answer_in
from methodology.names import comparable
from methodology.specs import MAX_ITEMS, ItemSpec

_SAMPLE = 40


@dataclass
class Table:
    """A score sheet's table, turned if need be so that each item has a row."""

    grid: Grid
    above: Sequence[Line]
    header: Line
    item_column: int
    # In the sheet's order. The item is None where its name matches nothing.
    rows: list[tuple[ItemSpec | None, Line]] = field(default_factory=list)
    # Each row of totals, with the ids of the items that it covers: None for all.
    totals: list[tuple[list[str] | None, Line]] = field(default_factory=list)
    about_agents: dict[Role, Line] = field(default_factory=dict)

    def column(self, at: int) -> list[Cell]:
        return [row[at] for _item, row in self.rows]


def _matches(cells: Line, items: Items) -> int:
    return len({item.id for cell in cells if (item := items.get(cell.text))})


def _upright(grid: Grid, items: Items) -> tuple[Grid, int, int]:
    """The grid with its items in rows, the column that names the most items, and their number."""
    down = [_matches(cells, items) for cells in grid.columns()]
    across = [_matches(cells, items) for cells in grid.rows]
    if max(down) >= max(across):
        return grid, down.index(max(down)), max(down)
    # Once turned, a title or a footnote would pass for an agent.
    start = across.index(max(across))
    names = grid.rows[start]
    if start:
        names = [
            cell if cell.text else upper for cell, upper in zip(names, grid.rows[start - 1], strict=True)
        ]
    rows = [names, *(row for row in grid.rows[start + 1 :] if not is_footnote(row))]
    return (
        replace(grid, rows=[cells for cells in zip(*rows, strict=True) if filled(cells)], turned=True),
        0,
        max(across),
    )


def _has_answer(row: Line) -> bool:
    return any(answer_in(cell.text) for cell in row if len(cell.text) < 20)


def _merit(grid: Grid, items: Items) -> int:
    grid, column, matched = _upright(grid, items)
    answered = sum(_has_answer(row) for row in grid.rows if items.get(row[column].text))
    return bool(matched) + (2 * answered > matched) + (2 * answered > len(items.by_id))


def _column_headed_item(grid: Grid, items: Items) -> int:
    for row in grid.rows[:_SAMPLE]:
        roles = [role_of(cell.text) for cell in row]
        if Role.ITEM in roles:
            return roles.index(Role.ITEM)
    raise unreadable(
        grid.place, _("no cell names an item of methodology %(label)s"), label=items.version.version
    )


def _header_index(grid: Grid, column: int, items: Items) -> int | None:
    """The row that best names the columns of answers: above them, or in a turned sheet on either side."""
    named = {at for at, row in enumerate(grid.rows) if items.get(row[column].text)}
    answered = [at for at in sorted(named) if _has_answer(grid.rows[at])]
    sample = [grid.rows[at] for at in answered[:_SAMPLE]] or grid.rows[-_SAMPLE:]
    answer_columns = [at for at, cells in enumerate(zip(*sample, strict=True)) if _has_answer(cells)]
    unlikely = {*ABOUT_AGENTS, *(set(Role) - {Role.AGENT, Role.ITEM} if grid.turned else ())}

    def likelihood(at: int) -> tuple[bool, bool, int, bool, int]:
        row, label = grid.rows[at], role_of(grid.rows[at][column].text)
        words = [cell.text if answer_in(cell.text) is None else "" for cell in row]
        names = sum(any(map(str.isalpha, name)) for name in {words[i] for i in answer_columns})
        familiar = len(set(map(role_of, words[:_SAMPLE])) - {None})
        # An agent may be called X, but a row of answers is no header.
        possible = label not in SUMS and names + familiar > (at in answered)
        return possible, label not in unlikely, names + familiar, at not in named, -at if grid.turned else at

    # A header may itself begin with an item's name.
    above = range(max(answered[0], 1) if answered else min(len(grid.rows), _SAMPLE))
    candidates = [at for at in range(len(grid.rows)) if at not in named] if grid.turned else above
    best = max(candidates, key=likelihood, default=None)
    return best if best is not None and likelihood(best)[0] else None


def find_grid(file: File, items: Items, findings: Findings, *, hidden_too: bool = False) -> Grid:
    return read_table(file, lambda grid: _merit(grid, items), findings, hidden_too=hidden_too)


def find_table(file: File, items: Items, findings: Findings) -> Table:
    """The table of a grader's own sheet. Rows that a filter hides are still the grader's work."""
    return table_in(find_grid(file, items, findings, hidden_too=True), items, findings)


def table_in(grid: Grid, items: Items, findings: Findings) -> Table:
    grid, column, matched = _upright(grid, items)
    if not matched:
        column = _column_headed_item(grid, items)
    start = _header_index(grid, column, items)
    if start is None:
        raise unreadable(grid.at(grid.rows[0][0]), _("there is no header to say whose answers these are"))
    above = [] if grid.turned else grid.rows[:start]
    body = [*grid.rows[len(above) : start], *grid.rows[start + 1 :]]
    if len(body) > 2 * MAX_ITEMS:
        raise too_many_items(grid.place)
    table = Table(grid, above, grid.rows[start], column)
    for row in above:
        _read_about_agents(table, row)
    _sort_rows(table, body, items, findings)
    if len(table.rows) > MAX_ITEMS:
        raise too_many_items(grid.place)
    if not table.rows:
        raise unreadable(grid.place, _("there are no items below the header"))
    _match_names(table, items, findings)
    return table


def _read_about_agents(table: Table, row: Line) -> bool:
    role = role_of(row[table.item_column].text)
    if role in ABOUT_AGENTS:
        table.about_agents[role] = row
    return role in ABOUT_AGENTS


def _sort_rows(table: Table, body: Sequence[Line], items: Items, findings: Findings) -> None:
    header = [comparable(cell.text) for cell in table.header]
    since_subtotal: list[str] = []
    for row in body:
        item = items.get(row[table.item_column].text)
        label = row[table.item_column] if row[table.item_column].text else filled(row)[0]
        if label.text == table.header[table.item_column].text and [comparable(c.text) for c in row] == header:
            continue
        if item:
            table.rows.append((item, row))
            since_subtotal.append(item.id)
            continue
        # The second row of a header may only say "Score" under each agent.
        if not (table.rows or row[table.item_column].text) and all(
            role_of(cell.text) is Role.ANSWER for cell in filled(row)
        ):
            continue
        subject, role = ("", role_of(label.text)) if role_of(label.text) else qualified(label.text)
        axis = sole_match(items.axes, subject if role in SUMS else label.text)
        has_numbers = any(number_in(cell.text) is not None for cell in row if cell is not label)
        if axis and has_numbers:
            table.totals.append(([item.id for item in axis.items], row))
        elif role is Role.SUBTOTAL:
            table.totals.append((since_subtotal, row))
            since_subtotal = []
        elif not subject and role in (*SUMS, Role.ANSWER):
            table.totals.append((None, row))
        elif _read_about_agents(table, row):
            continue
        elif _has_answer(row) and role_of(label.text) not in (Role.FLAG, Role.NUMBER, Role.NOTES, Role.ID):
            table.rows.append((None, row))
        elif not axis:
            findings.notice(table.grid.at(label), _("“%(name)s” was left out"), name=label.name)


def _match_names(table: Table, items: Items, findings: Findings) -> None:
    seen: dict[str, Cell] = {}
    others = [at for at, cell in enumerate(table.header) if role_of(cell.text) in (Role.ITEM, Role.ID)]
    for item, row in table.rows:
        name = row[table.item_column]
        place = table.grid.at(name)
        if not name.text:
            findings.problem(place, _("the item has no name"))
        elif item is None:
            items.find(name.name, place, findings)
        elif (first := seen.setdefault(item.id, name)) is not name:
            at = table.grid.at(first)
            findings.problem(
                place,
                _("“%(item)s” is answered twice: also at %(cell)s"),
                item=item.title,
                cell=f"{at.column}{at.row}",
            )
        elif clashing := [row[at] for at in others if items.get(row[at].text) not in (None, item)]:
            findings.problem(
                place,
                _("“%(name)s” and “%(other)s” are different items"),
                name=name.name,
                other=clashing[0].name,
            )
