"""Splits a block of regular CSV text into columns, several times quicker than the `csv` module gives rows."""

import re
from itertools import accumulate

_QUOTED = re.compile(r'"([^"]*+(?:""[^"]*+)*+)"')
# Stands for a quoted cell while the text is split.
_MARK = '"'


def split(text: str, separator: str, width: int, first: int) -> tuple[list[int], list[list[str]]] | None:
    """The line where each row starts, counted from `first`, and the columns.

    None unless each row has `width` cells and each quotation is a whole cell, or if most cells are quoted.
    """
    parts = _QUOTED.split(text)
    outside, quoted = _MARK.join(parts[::2]), parts[1::2]
    rows = outside.count("\n")
    if not rows or len(quoted) > 2 * rows or outside.count(_MARK) != len(quoted):
        return None
    # Each line's end becomes one more cell, which shows whether the rows are even.
    cells, step = outside.replace("\n", f"{separator}\n{separator}").split(separator), width + 1
    if cells.pop() or len(cells) != rows * step or cells[width::step] != ["\n"] * rows:
        return None
    heights, at = [1] * rows, -1
    for cell in quoted:
        try:
            at = cells.index(_MARK, at + 1)
        except ValueError:
            return None
        cells[at] = cell.replace('""', '"')
        heights[at // step] += cell.count("\n")
    return list(accumulate(heights, initial=first))[:-1], [cells[place::step] for place in range(width)]
