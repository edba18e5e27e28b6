"""The top of the ranking, as a heat map."""

from fractions import Fraction

from django.utils.translation import gettext as _

from evaluations.ranking.reuse.pictures.canvas import (
    ACCENT,
    HEAT,
    INK,
    LEFT,
    MUTED,
    PAPER,
    RIGHT,
    WASH,
    Canvas,
    two_lines,
)
from evaluations.ranking.reuse.pictures.frame import FOOT, dating_of, framed, provenance_of
from evaluations.ranking.rows import has_ranges
from evaluations.standings import Ranking
from methodology.checklist import checklist_of
from methodology.templatetags.methodology import score

MOST_ROWS, MOST_AXES = 15, 8
TOP, NAMES, OVERALL, SCALE = 160, LEFT + 40, 900, 992


def extent_of(shown: int, total: int) -> str:
    """Says so if only the top of the ranking is shown."""
    words = _("The first %(shown)d of %(total)d ranked agents")
    return words % {"shown": shown, "total": total} if shown < total else ""


def ranking_picture(ranking: Ranking, index_name: str, address: str) -> Canvas:
    if ranking.version is None or not ranking.ranked:
        return framed(index_name, _("No agent has a score yet"), address)
    shown = ranking.ranked[:MOST_ROWS]
    about = [_("Scores from 0 to 100"), extent_of(len(shown), len(ranking.ranked))]
    canvas = framed(
        index_name, " · ".join(filter(None, about)), address, dating_of(shown), provenance_of(shown)
    )
    axes = list(checklist_of(ranking.version).axes.values())
    # More columns than this could not be read.
    axes = axes if len(axes) <= MOST_AXES else []
    cell = min(120, 576 / max(len(axes), 1))
    first_cell, with_ranges = OVERALL - cell * len(axes), has_ranges(ranking)

    for place, axis in enumerate(axes):
        _column_heading(canvas, axis.title, first_cell + place * cell, cell)
    _column_heading(canvas, _("Overall"), OVERALL, SCALE - OVERALL)
    if with_ranges:
        _column_heading(canvas, _("If close calls went the other way"), SCALE, RIGHT - SCALE)

    height = min(56, (FOOT - TOP - 10) / len(shown))
    size = min(20, round(height * 0.66))
    for row, standing in enumerate(shown):
        middle = TOP + (row + 0.5) * height
        canvas.text(str(standing.rank or "–"), LEFT, middle, 36, size, MUTED)
        canvas.text(standing.name, NAMES, middle, first_cell - NAMES - 8, size, bold=True)
        for place, axis in enumerate(axes):
            exact = standing.result.axes[axis.key].score
            _heat_cell(canvas, exact, first_cell + place * cell, middle, cell, height, size - 2)
        overall = score(standing.overall)
        canvas.text(overall, OVERALL, middle, SCALE - OVERALL, size, anchor="middle", bold=True)
        if with_ranges:
            canvas.range(SCALE, middle, RIGHT - SCALE, standing.low, standing.overall, standing.high)
        else:
            canvas.box(SCALE, middle - 6, RIGHT - SCALE, 12, WASH)
            canvas.box(SCALE, middle - 6, (RIGHT - SCALE) * float(standing.overall or 0) / 100, 12, ACCENT)
    return canvas


def _column_heading(canvas: Canvas, text: str, x: float, width: float) -> None:
    for above, line in enumerate(reversed(two_lines(text, 13, width))):
        canvas.text(line, x, TOP - 13 - 16 * above, width, 13, MUTED, anchor="middle")


def _heat_cell(
    canvas: Canvas, exact: Fraction | None, x: float, middle: float, width: float, height: float, size: int
) -> None:
    step = (exact or 0) // 20
    if exact is not None:
        canvas.box(x + 1, middle - height / 2 + 1, width - 2, height - 2, HEAT[step])
    canvas.text(score(exact), x, middle, width, size, PAPER if step >= 4 else INK, anchor="middle")
