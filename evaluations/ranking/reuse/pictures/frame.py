"""What every picture has: a heading, and a foot with the date, the provenance and the address."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from evaluations.ranking.carried import carrying_of
from evaluations.ranking.reuse.badges import text_width
from evaluations.ranking.reuse.pictures.canvas import (
    ACCENT,
    CONTRAST,
    CONTRAST_WASH,
    HEIGHT,
    LEFT,
    MUTED,
    RIGHT,
    RULE,
    WIDTH,
    Canvas,
)
from evaluations.standings import Standing

FOOT = HEIGHT - 58


def provenance_of(standings: Sequence[Standing]) -> str:
    """How these answers were reached, if a reader must be told."""
    if not any(each.model_labelled for each in standings):
        stated = {each.provenance for each in standings}
        return stated.pop() if len(stated) == 1 else ""
    is_whole = all(each.model_labelled and not each.has_trials for each in standings)
    return _("Model-labelled") if is_whole else _("Partly model-labelled")


def dating_of(standings: Sequence[Standing]) -> str:
    """When these were evaluated, and under which methodology. Today's date would say nothing of that."""
    dates = sorted(each.date.isoformat() for each in standings)
    if dates[0] == dates[-1]:
        when = _("Evaluated %(date)s") % {"date": dates[0]}
    else:
        when = _("Evaluated %(first)s to %(last)s") % {"first": dates[0], "last": dates[-1]}
    methodology = _("Methodology %(label)s") % {"label": standings[0].version.label}
    return " · ".join(filter(None, (when, carrying_of(standings), methodology)))


def framed(heading: str, subheading: str, address: str, dating: str = "", provenance: str = "") -> Canvas:
    canvas = Canvas(" · ".join(filter(None, (heading, subheading, dating, provenance))))
    canvas.box(0, 0, WIDTH, 8, ACCENT)
    tag = min(text_width(provenance, 19) + 28, 340) if provenance else 0
    canvas.text(heading, LEFT, 52, RIGHT - LEFT - tag - 16, 38, bold=True)
    canvas.text(subheading, LEFT, 94, RIGHT - LEFT, 19, MUTED)
    if provenance:
        canvas.box(RIGHT - tag, 34, tag, 36, CONTRAST_WASH, radius=4)
        canvas.text(provenance, RIGHT - tag + 6, 52, tag - 12, 19, CONTRAST, anchor="middle")
    canvas.box(LEFT, FOOT, RIGHT - LEFT, 1, RULE)
    room = min(max(600, text_width(dating, 18) + 8), 840)
    canvas.text(dating, LEFT, FOOT + 28, room, 18, MUTED)
    canvas.text(address, LEFT + room + 16, FOOT + 28, RIGHT - LEFT - room - 16, 18, ACCENT, anchor="end")
    return canvas
