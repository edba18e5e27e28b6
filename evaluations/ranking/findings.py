"""Findings about each item and axis, counted over all agents. No Django."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from methodology.scoring import Scheme, Tally, best_first

# With fewer agents than this, "none passes" and "all pass" say too little.
MIN_AGENTS = 3


def tally_of(marks: str) -> Tally:
    """Counts answers as `Scheme.pack` writes them."""
    return Tally(*map(marks.count, "YN-"))


def item_tallies(scheme: Scheme, packed_answers: Iterable[str]) -> dict[str, Tally]:
    """How many agents gave each answer to each item, without unpacking anyone's answers."""
    marks, step = "".join(packed_answers), len(scheme.items)
    return {item: tally_of(marks[place::step]) for place, item in enumerate(scheme.items)}


def pooled(tallies: Collection[Tally]) -> Tally:
    return Tally(sum(t.yes for t in tallies), sum(t.no for t in tallies), sum(t.na for t in tallies))


@dataclass(frozen=True)
class Findings:
    """Each list holds items or axes by id, with the tally over all agents."""

    passed_by_none: list[tuple[str, Tally]]
    passed_by_all: list[tuple[str, Tally]]
    # Those passed least often, among the items that some agent passes and some other does not.
    rarest: list[tuple[str, Tally]]
    # The strongest axis and the weakest, unless all are level.
    gap: list[tuple[str, Tally]]


def findings_of(scheme: Scheme, packed_answers: Collection[str]) -> Findings | None:
    if len(packed_answers) < MIN_AGENTS:
        return None
    items = item_tallies(scheme, packed_answers)
    axes = _strongest_first({axis.id: pooled([items[item] for item in axis.items]) for axis in scheme.axes})
    ordered = _strongest_first(items)
    return Findings(
        passed_by_none=[(item, tally) for item, tally in ordered if not tally.yes],
        passed_by_all=[(item, tally) for item, tally in ordered if not tally.no],
        rarest=_rarest([(item, tally) for item, tally in ordered if tally.yes and tally.no]),
        gap=[axes[0], axes[-1]] if axes and axes[0][1].score != axes[-1][1].score else [],
    )


def _strongest_first(tallies: Mapping[str, Tally]) -> list[tuple[str, Tally]]:
    applicable = ((key, tally) for key, tally in tallies.items() if tally.applicable)
    return sorted(applicable, key=lambda pair: best_first(pair[1].score))


def _rarest(divided: list[tuple[str, Tally]]) -> list[tuple[str, Tally]]:
    """The three items passed least often, and any that tie with them."""
    weakest_first = sorted(divided, key=lambda pair: pair[1].score or 0)
    lowest = {tally.score for _, tally in weakest_first[:3]}
    return [(item, tally) for item, tally in weakest_first if tally.score in lowest]
