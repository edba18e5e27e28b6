"""How far two graders agree."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Agreement:
    total: int
    agreed: int
    # Cohen's kappa. It is undefined, and None, if both graders gave one single answer to every item.
    kappa: Fraction | None

    @property
    def disagreed(self) -> int:
        return self.total - self.agreed

    @property
    def percent(self) -> Fraction:
        return Fraction(100 * self.agreed, self.total)


def agreement(pairs: Mapping[tuple[str, str], int]) -> Agreement | None:
    """Works out agreement and kappa. `pairs` counts each (first grader's answer, second grader's answer)."""
    total = sum(pairs.values())
    if not total:
        return None
    firsts: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    for (first, second), count in pairs.items():
        firsts[first] += count
        seconds[second] += count
    agreed = sum(count for (first, second), count in pairs.items() if first == second)
    by_chance = Fraction(sum(firsts[answer] * seconds[answer] for answer in firsts), total)
    return Agreement(
        total, agreed, None if by_chance == total else (agreed - by_chance) / (total - by_chance)
    )
