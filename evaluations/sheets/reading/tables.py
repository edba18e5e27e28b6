"""From a file to the one table in it that is meant."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.delimited import read_delimited
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Grid, column_letter
from evaluations.sheets.reading.problems import Findings, Remark, Unreadable, unreadable

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table(
    file: File, merit: Callable[[Grid], int], findings: Findings, *, hidden_too: bool = False
) -> Grid:
    """Reads a file's table: of several worksheets, the one with the most `merit`. A tie is refused.

    Hidden rows and columns are left out, with a notice, unless `hidden_too`.
    """
    grid = _best_grid(file, merit, findings, hidden_too)
    if not hidden_too:
        findings.notices += _hidden_remarks(grid)
    if struck := [cell for row in grid.rows for cell in row if (cell.row, cell.column) in grid.struck]:
        message = _("struck-through cells were read like any other (%(count)s); delete what is not meant")
        findings.notice(grid.at(struck[0]), message, count=len(struck))
    if grid.may_be_stale:
        findings.notice(grid.place, _("calculation is manual, so formulas’ results may be out of date"))
    return grid


@contextmanager
def explaining_hidden(grid: Grid, findings: Findings) -> Iterator[None]:
    """Adds to a refusal that cells were hidden, since that may be its cause."""
    before = len(findings.problems)
    try:
        yield
    except Unreadable as refusal:
        raise Unreadable(*refusal.problems, *_hidden_remarks(grid)) from None
    if len(findings.problems) > before:
        findings.problems += _hidden_remarks(grid)


def _hidden_remarks(grid: Grid) -> list[Remark]:
    hidden = {
        _("hidden rows were left out: %(names)s; unhide them to import them"): map(
            str, sorted(grid.hidden_rows)
        ),
        _("hidden columns were left out: %(names)s; unhide them to import them"): map(
            column_letter, sorted(grid.hidden_columns)
        ),
    }
    listed = {message: ", ".join(names) for message, names in hidden.items()}
    return [Remark(grid.place, Cause(message, names=names)) for message, names in listed.items() if names]


def _best_grid(file: File, merit: Callable[[Grid], int], findings: Findings, hidden_too: bool) -> Grid:
    if file.content.startswith(_OLD_OFFICE):
        raise unreadable(file.place, _("this is an old .xls workbook, or has a password; save it as xlsx"))
    if file.content.startswith(_ZIP):
        # Only here, since it is slow to import.
        from evaluations.sheets.reading.workbook import read_workbook

        grids = read_workbook(file)
    else:
        grids = [read_delimited(file)]
    grids = [grid for grid in (grids if hidden_too else map(Grid.visible, grids)) if grid.rows]
    if not grids:
        raise unreadable(file.place, _("the file is empty"))
    if len(grids) == 1:
        return grids[0]
    merits = [merit(grid) for grid in grids]
    best = [grid for grid, earned in zip(grids, merits, strict=True) if earned == max(merits)]
    if len(best) > 1:
        raise unreadable(
            file.place,
            _("it is not clear which worksheet to read; name one (--worksheet) of: %(names)s"),
            names=", ".join(grid.place.worksheet for grid in best),
        )
    findings.notice(best[0].place, _("this worksheet was read, and the others were left out"))
    return best[0]
