"""Telling the remarks under a methodology's table from its last items."""

import re
from itertools import pairwise

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.grid import Grid, Line, begins_like_a_footer, filled
from evaluations.sheets.reading.headings import Role
from evaluations.sheets.reading.methodology_layout import Layout
from evaluations.sheets.reading.problems import Findings

_LABEL = re.compile(r"(?i)(notes?|legend|key|source|contact|version|비고|범례|출처) *:?")


def without_footer(rows: list[Line], grid: Grid, layout: Layout, findings: Findings) -> list[Line]:
    """The table's rows. Each row of a footer gets a note."""
    end = _start_of_remarks(rows)
    end = _start_of_lone_cells(rows[:end], grid, layout, findings)
    for cell in (filled(row)[0] for row in rows[end:]):
        findings.notice(grid.at(cell), _("“%(name)s” was left out"), name=cell.name)
    return rows[:end]


def _start_of_remarks(rows: list[Line]) -> int:
    """Where a footer begins that is worded like one: after the table's only empty row, or in its last row."""
    gaps = [at for at, (above, row) in enumerate(pairwise(rows), 1) if row[0].row > above[0].row + 1]
    if len(gaps) == 1:
        first, *below = (filled(row)[0] for row in rows[gaps[0] :])
        # An axis may be called Notes, and then has more items than one.
        if begins_like_a_footer(first) or (_LABEL.fullmatch(first.text) and not below):
            return gaps[0]
    return len(rows) - (len(rows) > 1 and begins_like_a_footer(filled(rows[-1])[0]))


def _start_of_lone_cells(rows: list[Line], grid: Grid, layout: Layout, findings: Findings) -> int:
    """Where lone cells follow the table after an empty row, if its own rows are fuller."""
    end = max((at + 1 for at, row in enumerate(rows) if len(filled(row)) > 1), default=0)
    table, rest = rows[:end], rows[end:]
    item, axis = layout.item, layout.columns.get(Role.AXIS)
    if not (table and rest) or any(filled(row) == [row[item]] for row in table):
        return len(rows)
    is_apart = rest[0][0].row > table[-1][0].row + 1
    all_have_axes = axis is not None and len(table) > 1 and all(row[axis].text for row in table)
    if all_have_axes and not is_apart and rest[0][item].text:
        message = _("“%(name)s” may be an item or a footer; give it an axis, or delete it")
        findings.problem(grid.at(rest[0][item]), message, name=rest[0][item].name)
    # An axis on a row of its own, with items under it, is part of the table.
    if not is_apart or (axis is not None and rest[0][axis].text and any(row[item].text for row in rest)):
        return len(rows)
    return end
