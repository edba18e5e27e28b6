"""Checking a sheet's totals against its answers."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.grid import UNCALCULATED, Cell, Grid
from evaluations.sheets.reading.problems import Findings
from methodology.scoring import NO, YES

_NUMBER = re.compile(r"(\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?\d)?) ?(?:%|점|points?|pts|(?:/|of) ?\d+)?")


def number_in(text: str) -> Decimal | None:
    """The number in text such as "41", "41,0", "41%" or "41/100"."""
    number = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:50]).lower())
    return Decimal(number[1].replace(",", ".")) if number else None


@dataclass(frozen=True)
class Total:
    cell: Cell
    answers: Sequence[str]
    # The methodology's own score, where the answers are all of one agent's.
    overall: Fraction | None = None

    @property
    def count(self) -> int:
        return self.answers.count(YES)

    @property
    def percentage(self) -> Fraction | None:
        applicable = self.count + self.answers.count(NO)
        return Fraction(100 * self.count, applicable) if applicable else None

    def says(self, exact: Fraction | None, *, per: int = 1) -> bool:
        """Whether the cell gives this value, to as many places as it shows."""
        stated = number_in(self.cell.text)
        if stated is None or exact is None:
            return exact is None and not stated
        places = min(max(-int(stated.as_tuple().exponent), 0 if per == 1 else 2), 9)
        return abs(Fraction(stated) - exact / per) <= Fraction(1, 2 * 10**places)


# A count of Y, a percentage or the overall score; a spreadsheet stores the last two as shares of 1.
_READINGS: list[Callable[[Total], bool]] = [
    lambda total: number_in(total.cell.text) == total.count,
    lambda total: total.says(total.percentage),
    lambda total: total.says(total.percentage, per=100),
    lambda total: total.overall is not None and total.says(total.overall),
    lambda total: total.overall is not None and total.says(total.overall, per=100),
]


def check_totals(grid: Grid, totals: Sequence[Total], findings: Findings) -> None:
    """Checks a row or column of totals. All must be counts, or all percentages, or all scores."""
    if uncalculated := [total.cell for total in totals if total.cell.text == UNCALCULATED]:
        findings.notice(
            grid.at(uncalculated[0]), _("this formula has no saved result, so it was not checked")
        )
    stated = [total for total in totals if total.cell.text not in ("", UNCALCULATED)]
    for total in min(([total for total in stated if not fits(total)] for fits in _READINGS), key=len):
        findings.problem(
            grid.at(total.cell),
            _("the total is given as “%(stated)s”, but %(count)s of its %(all)s answers are Y"),
            stated=total.cell.text,
            count=total.count,
            all=len(total.answers),
        )
