"""Finding the header of a methodology sheet, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.grid import Cell, Grid, Line, filled
from evaluations.sheets.reading.headings import Role, role_of
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.totals import number_in
from evaluations.spellings import answer_in
from methodology.names import comparable, slug_from

_ROWS_ABOVE_HEADER = 30
_LONGEST_NAME = 200
_NO_HEADER = _("no header names the columns; head the items’ column “Item”")
# Under these headings an item's name may stand, the likeliest first.
_NAMING = (Role.ITEM, Role.QUESTION, None, Role.YES_WHEN, Role.ID)
_READ = (
    Role.ID,
    Role.AXIS,
    Role.AXIS_QUESTION,
    Role.WEIGHT,
    Role.YES_WHEN,
    Role.NOT_ENOUGH,
    Role.NOT_APPLICABLE_WHEN,
    Role.NOTES,
)


@dataclass(frozen=True)
class Layout:
    header: Line
    body: Sequence[Line]
    item: int
    columns: dict[Role, int]
    references: list[int]

    def text(self, row: Line, role: Role) -> str:
        return row[self.columns[role]].text if role in self.columns else ""


def _roles(row: Line) -> set[Role]:
    """The roles in a row that suggest a header. "No" and "Version" do not: an item's row may hold them."""
    roles = {role_of(cell.text) for cell in row}
    return {role for role in (*_READ, Role.ITEM, Role.QUESTION, Role.SUBGROUP, Role.ANSWER) if role in roles}


def merit(grid: Grid) -> int:
    """How much a worksheet looks like a methodology: items with criteria score highest."""
    roles = _roles(grid.rows[_header_index(grid)])
    return (
        bool(roles & {Role.ITEM, Role.QUESTION}) + bool(roles & {Role.AXIS}) + bool(roles & {Role.YES_WHEN})
    )


def _header_index(grid: Grid) -> int:
    top = grid.rows[:_ROWS_ABOVE_HEADER]
    widths = [len(filled(row)) for row in top]
    widest = widths.index(max(widths))

    def likelihood(at: int) -> int:
        """How much a row looks like the header. Below the first full row, one known word is not enough."""
        known = len(_roles(top[at]))
        if known > 1 or at <= widest:
            return known if 2 * widths[at] >= widths[widest] or known > 1 else 0
        return int(widths[widest] == 1 and Role.ITEM in _roles(top[at]))

    best = max(range(len(top)), key=lambda at: (likelihood(at), widths[at]))
    return best if likelihood(best) else widest


def _is_wording(cell: Cell) -> bool:
    """Whether a cell holds words, and not a number, an answer, a link or a code like A1."""
    code_or_link = re.fullmatch(r"[A-Za-z]{0,2}[-.]?[\d.]+|https?://\S+", cell.text)
    return not code_or_link and answer_in(cell.text) is None and any(map(str.isalpha, cell.text))


def _variety(cells: Line) -> int:
    return len({comparable(cell.text[:_LONGEST_NAME]) for cell in filled(cells)})


def _item_column(roles: list[Role | None], columns: list[Line]) -> int | None:
    worded = [
        at
        for at, cells in enumerate(columns)
        if roles[at] in _NAMING and 2 * sum(map(_is_wording, filled(cells))) > len(filled(cells))
    ]
    most = max((_variety(columns[at]) for at in worded), default=0)

    def unlikelihood(at: int) -> tuple[bool, bool, int]:
        cells = filled(columns[at])
        repetitive = roles[at] is not Role.ITEM and _variety(cells) < 0.8 * most
        prose = 2 * sum(len(cell.text) > _LONGEST_NAME for cell in cells) > len(cells)
        return repetitive, prose, _NAMING.index(roles[at])

    return min(worded, key=unlikelihood, default=roles.index(Role.ITEM) if Role.ITEM in roles else None)


def _grouping_column(roles: list[Role | None], columns: list[Line], item: int) -> int | None:
    """Finds an axis column with no known heading: one before the items that has fewer names than they do."""
    for at, cells in enumerate(columns[:item]):
        names = filled(cells)
        repeats = 0 < _variety(names) < _variety(columns[item])
        if roles[at] is None and repeats and all(map(_is_wording, names)):
            return at
    return roles.index(Role.SUBGROUP) if Role.SUBGROUP in roles else None


def find_layout(grid: Grid, findings: Findings) -> Layout:
    start = _header_index(grid)
    header, body = grid.rows[start], grid.rows[start + 1 :]
    if not body:
        raise unreadable(grid.place, _("there are no items below the header"))
    roles = [role_of(cell.text) for cell in header]
    columns: list[Line] = list(zip(*body, strict=True))
    item = _item_column(roles, columns)
    if item is None or (not _roles(header) and _is_an_item(header, columns)):
        raise unreadable(grid.at(header[0]), _NO_HEADER)
    if roles[item] not in (Role.ITEM, Role.QUESTION) or not filled(columns[item]):
        _check_stand_in(grid, header, columns, item, findings)
    if not _roles(header):
        findings.notice(grid.at(header[item]), _("“%(name)s” was read as a heading"), name=header[item].name)

    read = _columns_to_read(roles, columns, item)
    references = [at for at, role in enumerate(roles) if role is Role.EVIDENCE]
    for at, heading in enumerate(header):
        if at in (item, *read.values(), *references) or not (cells := filled(columns[at])):
            continue
        if heading.text:
            findings.notice(grid.at(heading), _("“%(name)s” was left out"), name=heading.name)
        elif at > item:
            findings.problem(
                grid.at(cells[0]),
                _("“%(text)s” has no heading above it; a cell with a separator in it needs quotation marks"),
                text=cells[0].name,
            )
    # Link 1 goes with Reference 1.
    references.sort(
        key=lambda at: (re.sub(r"\D", "", header[at].text), "link" in comparable(header[at].text))
    )
    return Layout(header, body, item, read, references)


def _check_stand_in(grid: Grid, header: Line, columns: list[Line], item: int, findings: Findings) -> None:
    """Reports names that come from another column than the one meant for them, which may be hidden."""
    roles = [role_of(cell.text) for cell in header]
    meant = next((roles.index(role) for role in (Role.ITEM, Role.QUESTION) if role in roles), None)
    if meant is not None and not any(slug_from(cell.text) for cell in columns[meant]):
        message = _("the column “%(name)s” is empty; fill in the items’ names")
        raise unreadable(grid.at(header[meant]), message, name=header[meant].name)
    if grid.hidden_columns and roles[item] is Role.YES_WHEN:
        raise unreadable(grid.at(header[item]), _NO_HEADER)
    if meant is not None or roles[item] is Role.YES_WHEN:
        message = _("the items’ names were taken from “%(name)s”")
        findings.notice(grid.at(header[item]), message, name=header[item].name)


def _is_an_item(row: Line, columns: list[Line]) -> bool:
    """Whether a first row with no known heading may be an item. A heading would not recur below."""
    recurs = any(
        cell.text in {below.text for below in cells}
        for cell, cells in zip(row, columns, strict=True)
        if cell.text
    )
    return len(row) == 1 or recurs or any(number_in(cell.text) == 1 for cell in row)


def _columns_to_read(roles: list[Role | None], columns: list[Line], item: int) -> dict[Role, int]:
    others = [None if at == item else role for at, role in enumerate(roles)]
    read = {role: others.index(role) for role in _READ if role in others}
    if Role.QUESTION in others:
        read.setdefault(Role.YES_WHEN, others.index(Role.QUESTION))
    if Role.AXIS not in read and (grouping := _grouping_column(others, columns, item)) is not None:
        read[Role.AXIS] = grouping
    # Row numbers shift when an item is added, so they cannot be permanent ids.
    if Role.ID in read and not any(
        character.isalpha() for cell in columns[read[Role.ID]] for character in cell.text
    ):
        del read[Role.ID]
    return read
