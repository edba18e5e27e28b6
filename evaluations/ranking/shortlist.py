"""A reader's own view of the ranking: searched, filtered, weighted and sorted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from evaluations.models import AgentName
from evaluations.parameters import cleaned
from evaluations.ranking.findings import tally_of
from evaluations.standings import Ranking, Standing, in_rank_order
from evaluations.viewpoint import Viewpoint
from methodology.names import comparable
from methodology.scoring import YES, Scheme, best_first, score, score_range

MAX_WEIGHT = 1000
# An axis is named `axis.<id>` or `w.<id>`, so that no id can be taken for another parameter or order.
AXIS_ORDER, WEIGHT = "axis.", "w."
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
    def parameters(self) -> dict[str, Any]:
        weights = {WEIGHT + axis: weight for axis, weight in self.weights.items()}
        return {**self.filters, **weights, "sort": None if self.sort == BY_RANK else self.sort}

    def apply(self, ranking: Ranking) -> list[Standing]:
        """The agents that match, in order, with the unranked ones last. Each keeps its rank among all."""
        unranked = ranking.unranked
        if self.requires:
            # Their answers were to another version's questions.
            unranked = []
        standings = self._sorted(ranking.ranked) + unranked
        if wanted := comparable(self.q):
            names = AgentName.objects.values_list("agent", "name")
            named = {agent for agent, name in names if wanted in comparable(name)}
            standings = [
                standing
                for standing in standings
                if standing.agent_id in named
                or any(wanted in comparable(text) for text in (standing.slug, standing.maker))
            ]
        for field in ("category", "maker"):
            if wanted := comparable(getattr(self, field)):
                standings = [each for each in standings if comparable(getattr(each, field)) == wanted]
        return [each for each in standings if all(each.answers[item] == YES for item in self.requires)]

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


def reweighted(ranking: Ranking, weights: Mapping[str, int], viewpoint: Viewpoint) -> Ranking:
    """The ranking, and its ranges, under a reader's weights."""
    assert ranking.version is not None
    published = ranking.version.scheme
    axes = tuple(replace(axis, weight=weights[axis.id]) for axis in published.axes)
    scheme = replace(published, weighting="axes", axes=axes)
    close_calls = defaultdict(list)
    marked = viewpoint.answers().filter(close_call=True, evaluation__version=ranking.version)
    for evaluation, item in marked.values_list("evaluation", "item__key"):
        close_calls[evaluation].append(item)

    standings = []
    for standing in ranking.ranked:
        low, high = score_range(scheme, standing.answers, close_calls[standing.evaluation_id])
        overall = score(scheme, standing.answers).overall
        standings.append(replace(standing, overall=overall, low=low, high=high))
    return replace(ranking, ranked=in_rank_order(standings))
