"""The one scoring function, in exact fractions. Pages, commands, the API and the audit all use it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self

from ledger.errors import Refused

YES, NO, NOT_APPLICABLE = "Y", "N", "NA"
Weighting = Literal["axes", "items"]

_MARK_OF = {YES: "Y", NO: "N", NOT_APPLICABLE: "-"}
_ANSWER_OF = {mark: answer for answer, mark in _MARK_OF.items()}


@dataclass(frozen=True)
class SchemeAxis:
    id: str
    weight: int
    items: tuple[str, ...]


@dataclass(frozen=True)
class Scheme:
    """All of a methodology version that scores depend on."""

    version: str
    weighting: str
    axes: tuple[SchemeAxis, ...]

    @classmethod
    def from_facts(cls, facts: Mapping[str, Any]) -> Self:
        axes = tuple(SchemeAxis(axis["id"], axis["weight"], tuple(axis["items"])) for axis in facts["axes"])
        return cls(facts["version"], facts["weighting"], axes)

    def facts(self) -> dict[str, Any]:
        axes = [{"id": axis.id, "weight": axis.weight, "items": list(axis.items)} for axis in self.axes]
        return {"version": self.version, "weighting": self.weighting, "axes": axes}

    @cached_property
    def items(self) -> tuple[str, ...]:
        return tuple(item for axis in self.axes for item in axis.items)

    def pack(self, answers: Mapping[str, str]) -> str:
        """Writes the answers as a string that loads fast: Y, N or - (N/A) for each item in order."""
        return "".join(_MARK_OF[answers[item]] for item in self.items)

    def unpack(self, marks: str) -> dict[str, str]:
        return {item: _ANSWER_OF[mark] for item, mark in zip(self.items, marks, strict=True)}


@dataclass(frozen=True)
class Tally:
    yes: int
    no: int
    na: int

    @property
    def applicable(self) -> int:
        return self.yes + self.no

    @cached_property
    def score(self) -> Fraction | None:
        return Fraction(100 * self.yes, self.applicable) if self.applicable else None


@dataclass(frozen=True)
class Result:
    overall: Fraction | None
    axes: dict[str, Tally]


def score(scheme: Scheme, answers: Mapping[str, str]) -> Result:
    """Scores a full set of answers. An unanswered item is refused, and an axis that is all N/A drops out."""
    unanswered = [item for item in scheme.items if answers.get(item) not in _MARK_OF]
    if unanswered:
        raise Refused(f"No answer for: {', '.join(unanswered)}.")
    tallies = {}
    for axis in scheme.axes:
        given = [answers[item] for item in axis.items]
        tallies[axis.id] = Tally(given.count(YES), given.count(NO), given.count(NOT_APPLICABLE))

    # Weighting an axis by its applicable items counts every item alike.
    by_items = scheme.weighting == "items"
    overall = weighted_mean(
        (tally.yes, tally.applicable, tally.applicable if by_items else axis.weight)
        for axis, tally in zip(scheme.axes, tallies.values(), strict=True)
    )
    return Result(overall, tallies)


def weighted_mean(axes: Iterable[tuple[int, int, int]]) -> Fraction | None:
    """The overall score, from each axis's count of Y, its count of Y and N, and its weight."""
    # Whole numbers until the end, since adding fractions is many times slower.
    numerator, denominator, total_weight = 0, 1, 0
    for yes, applicable, weight in axes:
        if applicable:
            numerator = numerator * applicable + yes * weight * denominator
            denominator *= applicable
            total_weight += weight
    return Fraction(100 * numerator, denominator * total_weight) if total_weight else None


def score_range(
    scheme: Scheme, answers: Mapping[str, str], close_calls: Collection[str]
) -> tuple[Fraction | None, Fraction | None]:
    """The overall score if every close call were N, and if every one were Y. An N/A stays as it is."""
    movable = [item for item in close_calls if answers[item] != NOT_APPLICABLE]
    low, high = (score(scheme, {**answers, **dict.fromkeys(movable, end)}).overall for end in (NO, YES))
    return low, high


def rounded(exact: Fraction | None) -> float | None:
    """Rounds a score half up to one decimal. Use it for display only."""
    if exact is None:
        return None
    return (20 * exact.numerator + exact.denominator) // (2 * exact.denominator) / 10


def best_first(exact: Fraction | None) -> tuple[float, Fraction | int]:
    """A sort key: highest exact score first, and no score last. The float only makes it faster."""
    return (1.0, 0) if exact is None else (-float(exact), -exact)


def ranks(scores: Sequence[Fraction | None]) -> list[int | None]:
    """Each score's rank. Ties share one (1, 2, 2, 4), and a missing score gets None."""
    first_place: dict[Fraction | None, int] = {}
    for place, exact in enumerate(sorted(scores, key=best_first), start=1):
        first_place.setdefault(exact, place)
    return [None if exact is None else first_place[exact] for exact in scores]


def score_text(exact: Fraction | None) -> str:
    return "–" if exact is None else f"{rounded(exact):.1f}"
