"""How the indexed agents did on the quiz's items: counts and a few names, however many agents there are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from evaluations.standings import Ranking, Standing
from methodology.scoring import NO, NOT_APPLICABLE, YES, Tally

MAX_NAMED = 12


@dataclass(frozen=True)
class Comparison:
    methodology: str
    agents: int
    model_labelled: int
    # Only the items that the agents were graded on: the quiz may come from a newer methodology.
    by_item: dict[str, Tally]
    # How many agents have 0, 1, 2… Yes answers. None unless they were graded on every item.
    agents_by_yes: list[int] | None
    leaders: list[tuple[Standing, Tally]]
    # The items that a trial decides. A trial gives one fixed order, so it asks less than the quiz's question.
    narrower: frozenset[str] = frozenset()

    def yes_share(self, item: str) -> float:
        return self.by_item[item].yes / self.agents if item in self.by_item else 0


def compare(ranking: Ranking, items: Sequence[str]) -> Comparison | None:
    if ranking.version is None or not ranking.ranked:
        return None
    graded = [item for item in items if item in ranking.version.scheme.items]
    if not graded:
        return None
    rows = [[standing.answers[item] for item in graded] for standing in ranking.ranked]
    by_agent = [(standing, _tally(row)) for standing, row in zip(ranking.ranked, rows, strict=True)]
    yes_counts = Counter(tally.yes for _, tally in by_agent)
    return Comparison(
        methodology=ranking.version.label,
        agents=len(rows),
        model_labelled=sum(standing.model_labelled for standing in ranking.ranked),
        by_item={item: _tally(column) for item, column in zip(graded, zip(*rows, strict=True), strict=True)},
        agents_by_yes=[yes_counts[yes] for yes in range(len(items) + 1)] if graded == list(items) else None,
        leaders=sorted(by_agent, key=lambda pair: -pair[1].yes)[:MAX_NAMED],
        narrower=frozenset(ranking.version.trials).intersection(graded),
    )


def _tally(answers: Sequence[str]) -> Tally:
    return Tally(answers.count(YES), answers.count(NO), answers.count(NOT_APPLICABLE))
