"""Line and point charts as SVG, with no Django. `static/charts.css` styles them.

Positions are percentages and only the lines are stretched, so text keeps its size on any screen.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

Point = tuple[float, float]
# Each tone has its own dash as well as its own colour.
Tone = Literal["accent", "contrast", "muted"]


@dataclass(frozen=True)
class Scale:
    title: str
    low: float
    high: float
    label: Callable[[float], str] = "{:g}".format
    ticks: Sequence[float] = ()

    def share(self, value: float) -> float:
        if self.high == self.low:
            return 50.0
        return round(100 * min(max((value - self.low) / (self.high - self.low), 0), 1), 2)

    def marks(self) -> Sequence[float]:
        """The given ticks, or up to six round ones."""
        if self.ticks or self.high <= self.low:
            return self.ticks or [self.low]
        rough = (self.high - self.low) / 5
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * multiple for multiple in (1, 2, 5, 10) if unit * multiple >= rough * 0.999)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [round(index * step, 10) for index in range(first, last + 1)]


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    tone: Tone = "accent"
    dots: bool = False


@dataclass(frozen=True)
class Band:
    name: str
    # (x, low, high)
    spans: Sequence[tuple[float, float, float]]


@dataclass(frozen=True)
class Marker:
    """A labelled point or, with no `y`, a labelled upright line."""

    label: str
    x: float
    y: float | None = None
    tone: Tone = "contrast"
    below: bool = False


@dataclass(frozen=True)
class Chart:
    description: str
    x: Scale
    y: Scale
    series: Sequence[Series] = ()
    bands: Sequence[Band] = ()
    markers: Sequence[Marker] = ()

    def html(self) -> str:
        """The chart as HTML. All text is escaped here, so a template may print `{{ chart.html|safe }}`."""
        return (
            f'<div class="chart"><p class="chart-y-title">{escape(self.y.title)}</p>'
            f'<svg role="img" aria-label="{escape(self.description)}">'
            f"{self._grid()}{self._lines()}{self._dots()}{''.join(map(self._marker, self.markers))}</svg>"
            f'<p class="chart-x-title">{escape(self.x.title)}</p>{self._legend()}</div>'
        )

    def _at(self, x: float, y: float) -> Point:
        return self.x.share(x), round(100 - self.y.share(y), 2)

    def _path(self, points: Sequence[Point]) -> str:
        return " ".join("{},{}".format(*self._at(*point)) for point in points)

    def _grid(self) -> str:
        parts = []
        for tick in self.y.marks():
            _, y = self._at(self.x.low, tick)
            parts.append(
                f'<line class="chart-grid" x2="100%" y1="{y}%" y2="{y}%"/>'
                f'<text y="{y}%" dx="-8" dy="4" text-anchor="end">{escape(self.y.label(tick))}</text>'
            )
        for tick in self.x.marks():
            x, label = self.x.share(tick), self.x.label(tick)
            anchor = _anchor(x, 5) if len(label) > 5 else "middle"
            parts.append(f'<text x="{x}%" y="100%" dy="20" text-anchor="{anchor}">{escape(label)}</text>')
        return "".join(parts)

    def _lines(self) -> str:
        parts = []
        for band in self.bands:
            outline = [(x, high) for x, _, high in band.spans] + [
                (x, low) for x, low, _ in reversed(band.spans)
            ]
            parts.append(f'<polygon class="chart-band" points="{self._path(outline)}"/>')
        for series in self.series:
            parts.append(f'<polyline class="chart-line {series.tone}" points="{self._path(series.points)}"/>')
        return f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(parts)}</svg>'

    def _dots(self) -> str:
        return "".join(
            '<circle class="chart-dot {}" cx="{}%" cy="{}%" r="3.5"/>'.format(series.tone, *self._at(*point))
            for series in self.series
            if series.dots or len(series.points) == 1
            for point in series.points
        )

    def _marker(self, marker: Marker) -> str:
        x, y = self._at(marker.x, self.y.high if marker.y is None else marker.y)
        if marker.y is None:
            shape = f'<line class="chart-line {marker.tone}" x1="{x}%" x2="{x}%" y2="100%"/>'
        else:
            shape = f'<circle class="chart-dot {marker.tone}" cx="{x}%" cy="{y}%" r="5.5"/>'
        return (
            f'{shape}<text class="chart-label" x="{x}%" y="{y}%" dy="{21 if marker.below else -11}" '
            f'text-anchor="{_anchor(x, 15)}">{escape(marker.label)}</text>'
        )

    def _legend(self) -> str:
        keys = [(f'<line class="chart-line {s.tone}" x2="24" y1="6" y2="6"/>', s.name) for s in self.series]
        keys += [('<rect class="chart-band" width="24" height="12"/>', band.name) for band in self.bands]
        items = [
            f'<li><svg aria-hidden="true">{swatch}</svg>{escape(name)}</li>' for swatch, name in keys if name
        ]
        return f'<ul class="chart-legend">{"".join(items)}</ul>' if len(items) > 1 else ""


def _anchor(x: float, margin: float) -> str:
    return "start" if x < margin else "end" if x > 100 - margin else "middle"
