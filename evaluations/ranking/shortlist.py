"""A reader's own view of the ranking: searched, filtered, weighted and sorted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from evaluations.models import Agent, AgentName
from evaluations.parameters import REQUIRES, WEIGHT, cleaned
from evaluations.ranking.findings import tally_of
from evaluations.standings import Ranking, Standing
from ledger.moved import moved_names
from methodology.names import comparable
from methodology.scoring import YES, Scheme, best_first

moved_names(__name__, reweighted="evaluations.ranking.reweighting:reweighted")

MAX_WEIGHT = 1000
# An axis is named `axis.<id>`, so that no id can be taken for another order.
AXIS_ORDER = "axis."
BY_NAME, BY_RANK = "name", "overall"


def published_weights(scheme: Scheme) -> dict[str, int]:
    """Each axis's published weight. Where every item counts alike, it is the number of its items."""
    return {axis.id: len(axis.items) if scheme.weighting == "items" else axis.weight for axis in scheme.axes}


class ShortlistForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    category = forms.CharField(required=False, max_length=200)
    maker = forms.CharField(required=False, max_length=200)

    def __init__(self, data: QueryDict, scheme: Scheme) -> None:
        super().__init__(data)
        orders = [BY_NAME, BY_RANK, *(AXIS_ORDER + axis.id for axis in scheme.axes)]
        self.fields["sort"] = forms.ChoiceField(
            required=False, choices=[(sign + order, order) for order in orders for sign in ("", "-")]
        )
        self.fields["requires"] = forms.MultipleChoiceField(
            required=False, choices=[(item, item) for item in scheme.items]
        )
        for axis, weight in published_weights(scheme).items():
            self.fields[WEIGHT + axis] = forms.IntegerField(
                required=False, min_value=0, max_value=max(MAX_WEIGHT, weight)
            )
        # A weight for an unknown axis is refused, so that the reader does not think it was applied.
        for name in data:
            if name.startswith(WEIGHT) and name not in self.fields:
                self.fields[name] = forms.ChoiceField(required=False)


@dataclass(frozen=True)
class Shortlist:
    q: str
    category: str
    maker: str
    requires: list[str]
    # Best first, or from A to Z; a leading minus turns it round.
    sort: str
    # Empty unless they differ from the published ones.
    weights: dict[str, int]

    @classmethod
    def read(cls, data: QueryDict, scheme: Scheme) -> "Shortlist":
        asked = cleaned(ShortlistForm(data, scheme))
        published = published_weights(scheme)
        weights = {
            axis: weight if asked[WEIGHT + axis] is None else asked[WEIGHT + axis]
            for axis, weight in published.items()
        }
        return cls(
            asked["q"],
            asked["category"],
            asked["maker"],
            list(dict.fromkeys(asked["requires"])),
            asked["sort"] or BY_RANK,
            {} if weights == published else weights,
        )

    @property
    def filters(self) -> dict[str, Any]:
        return {"q": self.q, "category": self.category, "maker": self.maker, "requires": self.requires}

    @property
    def is_filtered(self) -> bool:
        return any(self.filters.values())

    @property
    def choices(self) -> dict[str, list[str]]:
        """The parameters that follow the reader to other pages."""
        weights = {WEIGHT + axis: [str(weight)] for axis, weight in self.weights.items()}
        return {REQUIRES: self.requires, **weights} if self.requires else weights

    def lacking(self, standing: Standing) -> list[str]:
        """The must-haves for which a ranked agent has no Yes."""
        return [item for item in self.requires if standing.answers[item] != YES]

    @property
    def parameters(self) -> dict[str, Any]:
        weights = {WEIGHT + axis: weight for axis, weight in self.weights.items()}
        return {**self.filters, **weights, "sort": None if self.sort == BY_RANK else self.sort}

    def apply(self, ranking: Ranking) -> list[Standing]:
        """The agents that match, in order, with the unranked ones last. Each keeps its rank among all."""
        # An unranked agent answered another version's questions, so must-haves cannot be checked for it.
        standings = self._sorted(ranking.ranked) + ([] if self.requires else ranking.unranked)
        return [each for each in standings if self.matches(each) and not self.lacking(each)]

    def matches(self, agent: Standing | Agent) -> bool:
        """Whether the search, the category and the maker all fit."""
        return (self._found is None or agent.slug in self._found) and all(
            comparable(getattr(agent, field)) == comparable(wanted)
            for field, wanted in (("category", self.category), ("maker", self.maker))
            if wanted and comparable(wanted)
        )

    @cached_property
    def _found(self) -> set[str] | None:
        """The slugs of the agents that the search finds. None if there is no search."""
        if not (wanted := comparable(self.q)):
            return None
        names = AgentName.objects.values_list("agent__slug", "name", "agent__maker")
        return {texts[0] for texts in names if any(wanted in comparable(text) for text in texts)}

    def _sorted(self, ranked: list[Standing]) -> list[Standing]:
        order, backwards = self.sort.removeprefix("-"), self.sort.startswith("-")
        if order == BY_NAME:
            return sorted(ranked, key=lambda standing: standing.name.casefold(), reverse=backwards)
        if order == BY_RANK:
            return ranked[::-1] if backwards else ranked
        return by_axis(ranked, order.removeprefix(AXIS_ORDER), backwards)


def by_axis(standings: Sequence[Standing], axis: str, backwards: bool = False) -> list[Standing]:
    """Sorts agents by one axis, and ties by name. An agent with no score on it always comes last."""
    if not standings:
        return []
    scheme = standings[0].version.scheme
    items = next(each.items for each in scheme.axes if each.id == axis)
    start = scheme.items.index(items[0])

    def place(standing: Standing) -> tuple[Any, ...]:
        # From the packed answers, so that agents on other pages are never scored in full.
        exact = tally_of(standing.marks[start : start + len(items)]).score
        return best_first(-exact if backwards and exact else exact), standing.name.casefold()

    return sorted(standings, key=place)
