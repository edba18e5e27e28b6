"""One agent's scores, as bars."""

from django.utils.translation import gettext as _

from evaluations.ranking.reuse.pictures.canvas import ACCENT, LEFT, MUTED, RIGHT, WASH, Canvas
from evaluations.ranking.reuse.pictures.frame import FOOT, dating_of, framed, provenance_of
from evaluations.standings import Ranking, Standing
from methodology.checklist import checklist_of
from methodology.templatetags.methodology import score

MOST_AXES = 14
TOP, BOTTOM, BARS, BAR_WIDTH, PANEL = 136, FOOT - 24, 330, 380, 844


def agent_picture(
    standing: Standing, ranking: Ranking, product_version: str, index_name: str, address: str
) -> Canvas:
    about = " · ".join(filter(None, (index_name, _("Scores from 0 to 100"))))
    canvas = framed(standing.name, about, address, dating_of([standing]), provenance_of([standing]))
    canvas.title += f" · {_('Overall')} {score(standing.overall)}"
    _bars(canvas, standing)

    canvas.box(PANEL, TOP, RIGHT - PANEL, BOTTOM - TOP, WASH, radius=4)
    x, room = PANEL + 24, RIGHT - PANEL - 48
    canvas.text(_("Overall"), x, TOP + 40, room, 20, MUTED)
    canvas.text(score(standing.overall), x, TOP + 104, room, 80, ACCENT, bold=True)
    if standing.rank:
        place = _("%(rank)s of %(total)s") % {"rank": standing.rank, "total": len(ranking.ranked)}
        canvas.text(f"{_('Rank')}: {place}", x, TOP + 178, room, 24, bold=True)
    if standing.low != standing.high:
        canvas.range(x, TOP + 232, room, standing.low, standing.overall, standing.high)
        canvas.text(_("If close calls went the other way"), x, TOP + 262, room, 14, MUTED)
        canvas.text(f"{score(standing.low)}–{score(standing.high)}", x, TOP + 288, room, 20)
    if product_version:
        canvas.text(_("Version"), x, BOTTOM - 62, room, 14, MUTED)
        canvas.text(product_version, x, BOTTOM - 36, room, 20)
    return canvas


def _bars(canvas: Canvas, standing: Standing) -> None:
    axes = list(checklist_of(standing.version).axes.values())
    shown = axes if len(axes) <= MOST_AXES else axes[: MOST_AXES - 1]
    height = min(70, (BOTTOM - TOP) / min(len(axes), MOST_AXES))
    size = min(24, round(height * 0.6))
    for row, axis in enumerate(shown):
        middle, exact = TOP + (row + 0.5) * height, standing.result.axes[axis.key].score
        canvas.text(axis.title, LEFT, middle, BARS - LEFT - 12, size)
        canvas.box(BARS, middle - size / 2, BAR_WIDTH, size, WASH)
        canvas.box(BARS, middle - size / 2, BAR_WIDTH * float(exact or 0) / 100, size, ACCENT)
        canvas.text(score(exact), BARS + BAR_WIDTH, middle, 90, size, anchor="end", bold=True)
    if len(shown) < len(axes):
        more = _("Axes not shown: %(count)d") % {"count": len(axes) - len(shown)}
        canvas.text(more, LEFT, BOTTOM - height / 2, BAR_WIDTH, size, MUTED)
