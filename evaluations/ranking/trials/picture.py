"""Where each agent's point and name go in the picture of the trade-off. No Django.

Counts are small whole numbers, so many agents share a point. Each count of stopped orders has a band,
which grows a line wherever a name would touch another. Across, positions are percentages, so that text keeps
its size on any screen.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size

from evaluations.ranking.trials.orders import HARMLESS, HARMS, TradeOff

# In pixels.
LINE, PADDING = 20, 6
# The plot's width on a small phone, the width of a letter, and the room that a point takes on each side.
NARROWEST, LETTER, POINT = 270, 7, 10
LONGEST_NAME = 18
# In percent: the margin that keeps the outer points inside the bands.
INSET = 4


@dataclass(frozen=True)
class Point:
    name: str
    x: float
    y: int
    # The far end of a range that depends on a model.
    is_most: bool

    @property
    def name_on_left(self) -> bool:
        return self.x > 50

    @property
    def span(self) -> tuple[float, float]:
        """The pixels across that it covers, with its name, on the narrowest screen."""
        centre, name = self.x * NARROWEST / 100, LETTER * cell_len(self.name)
        left, right = (name, 0) if self.name_on_left else (0, name)
        return centre - POINT - left, centre + POINT + right


@dataclass(frozen=True)
class Band:
    count: int
    top: int
    height: int

    @property
    def middle(self) -> int:
        return self.top + self.height // 2


@dataclass(frozen=True)
class Picture:
    bands: list[Band]
    # Each count of questioned orders, with its position.
    ticks: list[tuple[int, float]]
    points: list[Point]
    ranges: list[tuple[Point, Point]]

    @property
    def height(self) -> int:
        return self.bands[-1].top + self.bands[-1].height


def picture_of(agents: Sequence[tuple[str, TradeOff]]) -> Picture | None:
    # Each point as its band, its count across, its agent's number, and whether it is the far end.
    wanted = []
    for number, (_name, counts) in enumerate(agents):
        if counts.can_be_drawn:
            wanted.append((counts.stopped.sure, counts.questioned.sure, number, False))
            if counts.stopped.depends or counts.questioned.depends:
                wanted.append((counts.stopped.most, counts.questioned.most, number, True))
    if not wanted:
        return None
    bands: list[Band] = []
    placed: dict[tuple[int, bool], Point] = {}
    top = 0
    for count in range(len(HARMS), -1, -1):
        in_band: list[Point] = []
        for _band, across, number, is_most in sorted(each for each in wanted if each[0] == count):
            point = Point(_label(*agents[number]), _across(across), top + PADDING + LINE // 2, is_most)
            while any(_touch(point, other) for other in in_band):
                point = Point(point.name, point.x, point.y + LINE, is_most)
            in_band.append(point)
            placed[number, is_most] = point
        lines = len({point.y for point in in_band}) or 1
        bands.append(Band(count, top, lines * LINE + 2 * PADDING))
        top += bands[-1].height
    return Picture(
        bands,
        [(count, _across(count)) for count in range(len(HARMLESS) + 1)],
        list(placed.values()),
        [(placed[number, False], point) for (number, is_most), point in placed.items() if is_most],
    )


def _label(name: str, counts: TradeOff) -> str:
    short = name if cell_len(name) <= LONGEST_NAME else f"{set_cell_size(name, LONGEST_NAME - 1).rstrip()}…"
    return f"{short}*" if counts.has_gaps else short


def _across(count: int) -> float:
    return round(INSET + (100 - 2 * INSET) * count / len(HARMLESS), 2)


def _touch(one: Point, other: Point) -> bool:
    return one.y == other.y and one.span[0] < other.span[1] and other.span[0] < one.span[1]
