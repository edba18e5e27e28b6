"""A methodology as a sheet with one item a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.footers import without_footer
from evaluations.sheets.reading.grid import Cell, Grid, Line, filled, is_footnote, too_many_items
from evaluations.sheets.reading.headings import Role, role_of
from evaluations.sheets.reading.methodology_layout import Layout, find_layout, merit
from evaluations.sheets.reading.problems import Findings, Place, unreadable
from evaluations.sheets.reading.tables import explaining_hidden, read_table
from evaluations.sheets.reading.totals import number_in
from evaluations.sheets.reading.validating import Path, validated
from evaluations.spellings import word
from methodology.names import comparable, slug_from
from methodology.rules import EarlierIds
from methodology.specs import MAX_ITEMS, AxisSpec, VersionSpec

SOLE_AXIS = "Checklist"
_NUMBERED_OR_CONTINUED = re.compile(r"^\d+[.)] |\((cont(inued|['’]d|\.)?|계속)\)$")
_CRITERIA = {
    "yes_when": Role.YES_WHEN,
    "not_enough": Role.NOT_ENOUGH,
    "not_applicable_when": Role.NOT_APPLICABLE_WHEN,
}


def read_methodology_sheet(file: File, earlier: Sequence[VersionSpec], findings: Findings) -> list[AxisSpec]:
    """Reads the axes and items. Each keeps its id from the first `earlier` version that has its name."""
    grid = read_table(file, merit, findings)
    with explaining_hidden(grid, findings):
        return _axes(grid, earlier, findings)


def _axes(grid: Grid, earlier: Sequence[VersionSpec], findings: Findings) -> list[AxisSpec]:
    layout = find_layout(grid, findings)
    if sum(bool(row[layout.item].text) for row in layout.body) > 2 * MAX_ITEMS:
        raise too_many_items(grid.place)
    groups = _Rows(grid, layout, findings).by_axis()
    findings.refuse_if_any()
    rows = [row for _axis, members in groups for row in members]
    if not rows:
        raise unreadable(grid.place, _("there are no items below the header"))
    if len(rows) > MAX_ITEMS:
        raise too_many_items(grid.place)

    axis_ids = _Ids([{axis.id: axis.title for axis in version.axes} for version in earlier], given=[])
    item_ids = _Ids(
        [{item.id: item.title for axis in version.axes for item in axis.items} for version in earlier],
        given=[layout.text(row, Role.ID) for row in rows],
    )
    axes = []
    for title, members in groups:
        items = [_item(layout, row, item_ids) for row in members]
        questions = [layout.text(row, Role.AXIS_QUESTION) for row in members]
        axis = {
            "id": axis_ids.of(title.name),
            "title": title.name,
            "question": next(filter(None, questions), ""),
            "weight": _weight(grid, layout, members, findings),
            "items": items,
        }
        places: dict[Path, Place] = {
            ("items", at): grid.at(row[layout.item]) for at, row in enumerate(members)
        }
        axes.append(validated(AxisSpec, axis, {(): grid.at(title), **places}, findings))
    findings.refuse_if_any()
    return [axis for axis in axes if axis]


def _item(layout: Layout, row: Line, ids: "_Ids") -> dict[str, Any]:
    title = row[layout.item].name
    references = "\n".join(row[at].link or row[at].text for at in layout.references if row[at].text)
    return {
        "id": layout.text(row, Role.ID) or ids.of(title),
        "title": title,
        "notes": "\n\n".join(filter(None, [layout.text(row, Role.NOTES), references])),
        **{name: layout.text(row, role) for name, role in _CRITERIA.items()},
    }


def _weight(grid: Grid, layout: Layout, members: list[Line], findings: Findings) -> int:
    cells = filled(row[layout.columns[Role.WEIGHT]] for row in members if Role.WEIGHT in layout.columns)
    for cell in cells:
        weight = number_in(cell.text)
        if weight is None or weight % 1 or weight != number_in(cells[0].text):
            findings.problem(
                grid.at(cell), _("a weight belongs to an axis: give all its items the same whole number")
            )
            return 1
    return int(number_in(cells[0].text) or 0) if cells else 1


class _Ids:
    def __init__(self, newest_first: list[dict[str, str]], given: list[str]) -> None:
        self._earlier, self._used = EarlierIds(reversed(newest_first)), set(given)

    def of(self, name: str) -> str:
        id_ = self._earlier.id_for(name, self._used)
        self._used.add(id_)
        return id_


@dataclass
class _Rows:
    grid: Grid
    layout: Layout
    findings: Findings

    def by_axis(self) -> list[tuple[Cell, list[Line]]]:
        groups: dict[str, tuple[Cell, list[Line]]] = {}
        seen: dict[tuple[str, str], Cell] = {}
        rows = without_footer(list(self._table_rows()), self.grid, self.layout, self.findings)
        for axis, row in self._with_axes(rows):
            for at in (self.layout.item, *self.layout.columns.values(), *self.layout.references):
                self.grid.is_calculated(row[at], self.findings)
            name, id_ = row[self.layout.item], self.layout.text(row, Role.ID)
            # Score sheets find items by name, so two may share one only if they have ids.
            key = ("id", id_) if id_ else ("name", comparable(name.text))
            if (first := seen.setdefault(key, name)) is not name:
                self._problem(name, _("“%(name)s” repeats row %(row)s"), name=id_ or name.name, row=first.row)
            self._check_name(name)
            if comparable(axis.text) not in groups:
                self._check_name(axis)
                for other in [
                    other for other, _rows in groups.values() if _look_alike(axis.text, other.text)
                ][:1]:
                    message = _(
                        "“%(name)s” looks like the axis “%(other)s” of row %(row)s; "
                        "spell them alike, or further apart"
                    )
                    self._problem(axis, message, name=axis.name, other=other.name, row=other.row)
            groups.setdefault(comparable(axis.text), (axis, []))[1].append(row)
        return list(groups.values())

    def _problem(self, cell: Cell, message: str, **values: object) -> None:
        self.findings.problem(self.grid.at(cell), message, **values)

    def _check_name(self, cell: Cell) -> None:
        if not slug_from(cell.text) or re.search(r"[\x00-\x1f\x7f-\x9f]|^#[A-Z/0]+[!?]$", cell.name):
            self._problem(cell, _("“%(name)s” cannot be a name"), name=cell.name)

    def _table_rows(self) -> Iterator[Line]:
        """The table's rows, without totals, footnotes and the header of a second page."""
        header = [comparable(cell.text) for cell in self.layout.header]
        for row in self.layout.body:
            cells = filled(row)
            words = [cell for cell in cells if number_in(cell.text) is None]
            is_total = len(words) == 1 and role_of(words[0].text) in (Role.TOTAL, Role.SUBTOTAL)
            if is_total or is_footnote(row):
                self.findings.notice(self.grid.at(cells[0]), _("“%(name)s” was left out"), name=cells[0].name)
            elif [comparable(cell.text) for cell in row] != header:
                yield row

    def _with_axes(self, rows: list[Line]) -> Iterator[tuple[Cell, Line]]:
        """Pairs each row with its axis, which is named on every row, on its first, or on a row of its own."""
        column = self.layout.columns.get(Role.AXIS)
        axis = self.layout.header[self.layout.item]._replace(text=SOLE_AXIS) if column is None else None
        if column is not None:
            self._check_gaps([row[column] for row in rows if row[self.layout.item].text])
        self._check_bare_names(rows)
        for row in rows:
            name = row[self.layout.item]
            if column is not None and row[column].text:
                axis = row[column]
            if not name.text:
                if any(self.layout.text(row, role) for role in (*_CRITERIA.values(), Role.NOTES, Role.ID)):
                    self._problem(name, _("the item has no name"))
                elif (first := filled(row)[0]) is not axis or row is rows[-1]:
                    self.findings.notice(self.grid.at(first), _("“%(name)s” was left out"), name=first.name)
            elif axis is None:
                self._problem(row[column or 0], _("the item has no axis"))
            else:
                yield axis, row

    def _check_gaps(self, cells: list[Cell]) -> None:
        """Refuses a blank between two axes that are written on every row: it could belong to either."""
        names = [(at, comparable(cell.text)) for at, cell in enumerate(cells) if cell.text]
        neighbours = list(pairwise(names))
        if any(next_at == at + 1 and name == next_name for (at, name), (next_at, next_name) in neighbours):
            for (at, name), (next_at, next_name) in neighbours:
                if next_at > at + 1 and name != next_name:
                    self._problem(cells[at + 1], _("the item has no axis"))

    def _check_bare_names(self, rows: list[Line]) -> None:
        """Reports names that stand alone among fuller rows: each may be an item, a heading or a remark."""
        bare = [at for at, row in enumerate(rows) if filled(row) == [row[self.layout.item]]]
        spaced = all(later > at + 1 for at, later in pairwise([*bare, len(rows)]))
        if len(bare) > 1 and bare[0] == 0 and spaced and Role.AXIS not in self.layout.columns:
            name = rows[0][self.layout.item]
            self._problem(
                name, _("“%(name)s” may be an axis or an item; add a column “Axis”"), name=name.name
            )
        else:
            # The last row may be a footer if it stands apart, or if it alone has nothing but a name.
            last = len(rows) - 1
            stands_out = (
                last > 0
                and last in bare
                and (len(bare) == 1 or rows[last][0].row > rows[last - 1][0].row + 1)
            )
            doubtful = bare if 4 * len(bare) <= len(rows) else [last] * stands_out
            for name in (rows[at][self.layout.item] for at in doubtful):
                self.findings.notice(self.grid.at(name), _("“%(name)s” was read as an item"), name=name.name)


def _look_alike(name: str, other: str) -> bool:
    """Whether two names differ only in numbering, punctuation, “and”, a plural, or a long word's letter."""
    plain = (_NUMBERED_OR_CONTINUED.sub("", word(text)) for text in (name, other))
    words, others = ([w for w in re.split(r"[^\w+#]+", text) if w not in ("", "and")] for text in plain)
    if len(words) != len(others):
        return "".join(words) == "".join(others)
    differing = [(a, b) for a, b in zip(words, others, strict=True) if a != b]
    if len(differing) != 1:
        return not differing
    short, long = sorted(differing[0], key=len)
    if len(short) > 2 and long in (f"{short}s", f"{short}es", f"{short[:-1]}ies"):
        return True
    # With a letter dropped from each, one that is changed, added or out of place leaves the same word.
    drops, other_drops = ({w, *(w[:at] + w[at + 1 :] for at in range(len(w)))} for w in (short, long))
    return 4 < len(short) <= len(long) < 40 and (short + long).isalpha() and bool(drops & other_drops)
