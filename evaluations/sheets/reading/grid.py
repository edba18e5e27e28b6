"""A table of cells that remember where they were, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.problems import Findings, Place, Unreadable, unreadable
from methodology.specs import MAX_ITEMS

# Either way round, a sheet has its items along one side and its agents along the other.
MAX_SIDE = 5000
MAX_CELLS = 1_000_000

Texts = dict[int, dict[int, str]]

# Stands for a formula that no spreadsheet has calculated, as in a workbook that a script wrote.
UNCALCULATED = "=…"
_FOOTER = (
    r"last (updated|modified|revised)|(updated|revised|printed|exported) on|as of|copyright|작성일|수정일"
)
_FOOTER_START = re.compile(
    rf"(?i)©|(source|note|출처|주)s?\s*:|({_FOOTER})\b.*\d"
    r"|(page|updated:?|revised:?) \d|(prepared|compiled) by\b"
)


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    link: str = ""

    @property
    def name(self) -> str:
        """The text on one line, as a name is kept."""
        return " ".join(self.text.split())


Line = Sequence[Cell]


def too_many_items(place: Place) -> Unreadable:
    return unreadable(place, _("the sheet has more than the limit of %(limit)s items"), limit=MAX_ITEMS)


def column_letter(number: int) -> str:
    """A for 1, and AA for 27. openpyxl has this too, but takes a fifth of a second to import."""
    before, last = divmod(number - 1, 26)
    return (column_letter(before) if before else "") + chr(ord("A") + last)


def filled(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.text]


def is_footnote(row: Line) -> bool:
    """Whether a row is a remark under the table: one cell that begins like one, or a label and its value."""
    cells = filled(row)
    if len(cells) == 2:
        return bool(re.fullmatch(rf"(?i)({_FOOTER}) *:?", cells[0].text))
    return len(cells) == 1 and (cells[0].text[0] in "*#※†`" or begins_like_a_footer(cells[0]))


def begins_like_a_footer(cell: Cell) -> bool:
    return bool(_FOOTER_START.match(cell.text))


def gather(rows: Iterable[Sequence[str]], place: Place) -> Texts:
    """The cells that hold something, by row and column. Stops as soon as there are too many."""
    texts: Texts = {}
    columns: set[int] = set()
    for number, row in enumerate(rows, start=1):
        if not any(row):
            continue
        if len(row) - row.count("") > MAX_SIDE:
            raise too_big(place)
        if cells := {at: text for at, raw in enumerate(row, start=1) if raw and (text := tidied(raw))}:
            texts[number] = cells
            columns.update(cells)
        if max(len(texts), *columns, 0) > MAX_SIDE or len(texts) * len(columns) > MAX_CELLS:
            raise too_big(place)
    return texts


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\ufeff", "").strip().strip("\u200b")


def too_big(place: Place) -> Unreadable:
    return unreadable(
        place,
        _("it is over the limit of %(items)s items, %(side)s rows or columns, or %(cells)s cells"),
        items=MAX_ITEMS,
        side=MAX_SIDE,
        cells=MAX_CELLS,
    )


@dataclass(frozen=True)
class Grid:
    """A rectangle of cells, with no empty row or column."""

    place: Place
    rows: Sequence[Line]
    # Its rows were the file's columns.
    turned: bool = False
    # The rows and columns of formulas whose saved results no spreadsheet has calculated.
    unchecked: frozenset[tuple[int, int]] = frozenset()
    # The rows and columns that a spreadsheet does not show.
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    # The rows and columns of cells whose text is struck through.
    struck: frozenset[tuple[int, int]] = frozenset()
    # It has formulas, and its workbook calculates them only when asked to.
    may_be_stale: bool = False

    @classmethod
    def of(cls, place: Place, texts: Texts, links: dict[tuple[int, int], str]) -> Self:
        columns = sorted({column for row in texts.values() for column in row})
        rows = [
            [Cell(row.get(column, ""), number, column, links.get((number, column), "")) for column in columns]
            for number, row in texts.items()
        ]
        return cls(place, rows)

    def columns(self) -> Iterator[Line]:
        return zip(*self.rows, strict=True)

    def is_calculated(self, cell: Cell, findings: Findings) -> bool:
        """Reports a problem if the cell is a formula whose result its author cannot have seen."""
        if cell.text == UNCALCULATED or (cell.row, cell.column) in self.unchecked:
            findings.problem(
                self.at(cell), _("this formula has no saved result; open the workbook and save it")
            )
            return False
        return True

    def visible(self) -> Self:
        """Without its hidden cells."""
        if not (self.hidden_rows or self.hidden_columns):
            return self
        shown = ([cell for cell in row if cell.column not in self.hidden_columns] for row in self.rows)
        return replace(
            self, rows=[row for row in shown if filled(row) and row[0].row not in self.hidden_rows]
        )

    def at(self, cell: Cell) -> Place:
        return self.place._replace(row=cell.row, column=column_letter(cell.column))
