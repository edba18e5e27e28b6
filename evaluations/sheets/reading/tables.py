"""From a file to the one table in it that is meant."""

from collections.abc import Callable

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.delimited import read_delimited
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Grid
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.workbook import read_workbook

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table(file: File, merit: Callable[[Grid], int], findings: Findings) -> Grid:
    """Reads a file's table: of several worksheets, the one with the most `merit`. A tie is refused."""
    if file.content.startswith(_OLD_OFFICE):
        raise unreadable(file.place, _("this is an old .xls workbook, or has a password; save it as xlsx"))
    grids = read_workbook(file) if file.content.startswith(_ZIP) else [read_delimited(file)]
    grids = [grid for grid in grids if grid.rows]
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
