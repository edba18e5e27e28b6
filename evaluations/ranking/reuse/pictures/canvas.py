"""Shapes and text on a picture of a fixed size. One SVG serves browsers, and is the source of the PNG."""

import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from django.template.loader import render_to_string

from evaluations.ranking.reuse.badges import text_width, xml_text

# The size that link previews ask for.
WIDTH, HEIGHT = 1200, 630
LEFT, RIGHT = 56, WIDTH - 56

# The light colours of `site.css` and `ranking.css`.
PAPER, WASH, RULE, INK, MUTED, ACCENT = "#fcfbf8", "#f2f0ea", "#d9d6cd", "#1b1f24", "#565d66", "#175a84"
CONTRAST, CONTRAST_WASH, BAND = "#9c4508", "#fbeedf", "#95b3c4"
HEAT = ("#f1f1ec", "#dce9f0", "#b7d3e4", "#82b2d1", "#2f73a0", "#14466a")

_RIGHT_TO_LEFT_MARK = "\u200f"


def plain(text: str) -> str:
    """The text on one line, with nothing that XML or the order of reading could trip over."""
    return xml_text(" ".join(text.split()))


def fitted(text: str, size: float, room: float) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    text = plain(text)
    if text_width(text, size) <= room:
        return text
    kept, room = "", room - size
    for character in text:
        if text_width(kept + character, size) > room:
            break
        kept += character
    kept = kept.rstrip()
    # The mark keeps the ellipsis at the end of words that run from right to left.
    runs_left = kept and unicodedata.bidirectional(kept[-1]) in ("R", "AL")
    return f"{kept}…{_RIGHT_TO_LEFT_MARK if runs_left else ''}"


def two_lines(text: str, size: float, room: float) -> list[str]:
    """The text as one line or, broken between words, as two."""
    words = plain(text).split(" ")
    count = 1
    while count < len(words) and text_width(" ".join(words[: count + 1]), size) <= room:
        count += 1
    return [line for line in (" ".join(words[:count]), " ".join(words[count:])) if line]


@dataclass
class Canvas:
    # What the picture shows, for those who cannot see it.
    title: str
    shapes: list[dict[str, Any]] = field(default_factory=list)

    def box(self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> None:
        self.shapes.append({"x": x, "y": y, "width": width, "height": height, "fill": fill, "radius": radius})

    def text(
        self,
        text: str,
        x: float,
        middle: float,
        room: float,
        size: float,
        fill: str = INK,
        *,
        anchor: str = "start",
        bold: bool = False,
    ) -> None:
        """Writes one line in the `room` to the right of `x`. It is clipped there, whatever the font."""
        self.shapes.append(
            {
                "text": fitted(text, size * (1.05 if bold else 1), room),
                "x": x,
                "y": middle - size,
                "width": room,
                "height": 2 * size,
                "fill": fill,
                "size": size,
                "baseline": 1.35 * size,
                "anchor": anchor,
                "at": {"start": 0, "middle": room / 2, "end": room}[anchor],
                "bold": bold,
            }
        )

    def range(self, x: float, middle: float, width: float, *scores: Fraction | None) -> None:
        """Takes the low, the overall and the high score. Draws a dot on a band, from 0 to 100."""
        low, overall, high = (x + width * float(each or 0) / 100 for each in scores)
        self.box(x, middle - 0.5, width, 1, RULE)
        self.box(low, middle - 5, high - low, 10, BAND)
        self.box(overall - 5, middle - 5, 10, 10, INK, radius=5)

    def svg(self) -> str:
        shapes = [
            {name: round(value, 1) if isinstance(value, float) else value for name, value in shape.items()}
            for shape in self.shapes
        ]
        context = {"title": plain(self.title), "shapes": shapes, "width": WIDTH, "height": HEIGHT}
        return render_to_string("reuse/picture.svg", context | {"paper": PAPER})
