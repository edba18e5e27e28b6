"""A reader's weights and must-haves, applied alike on every page that shows an overall score."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from django.http import QueryDict

from evaluations.parameters import REQUIRES, WEIGHT, Reading, query_string
from evaluations.ranking.reweighting import reweighted
from evaluations.ranking.shortlist import AXIS_ORDER, BY_RANK, Shortlist
from evaluations.standings import Ranking, Standing
from methodology.checklist import Checklist, checklist_of
from methodology.models import Axis, Item, Version
from methodology.versions import published_versions


@dataclass(frozen=True)
class Retired:
    """Axes and items that an address names, and that only another version of the methodology has."""

    rows: list[Axis | Item]
    # The last version that has one of them.
    checklist: Checklist
    # The same choices under that version. Empty if the reader's viewpoint cannot see it.
    query: str


@dataclass(frozen=True)
class OwnView:
    # It carries only the choices that were applied.
    reading: Reading
    published: Ranking
    shortlist: Shortlist = field(default_factory=lambda: Shortlist("", "", "", [], BY_RANK, {}))
    retired: Retired | None = None

    @cached_property
    def ranking(self) -> Ranking:
        """The ranking under the reader's weights."""
        weights = self.shortlist.weights
        return reweighted(self.published, weights, self.reading.viewpoint) if weights else self.published

    @cached_property
    def checklist(self) -> Checklist:
        assert self.published.version is not None
        return checklist_of(self.published.version)

    @property
    def must_haves(self) -> list[Item]:
        return [self.checklist.items[key] for key in self.shortlist.requires]

    @property
    def weights(self) -> list[tuple[Axis, int]]:
        return [(self.checklist.axes[key], weight) for key, weight in self.shortlist.weights.items()]

    def fit(self, standing: Standing) -> "Fit | None":
        """None for an unranked agent, to which the choices cannot be applied."""
        own = self.ranking.find(standing.slug)
        if own is None or own.version != self.published.version:
            return None
        return Fit(own, [self.checklist.items[key] for key in self.shortlist.lacking(own)])


@dataclass(frozen=True)
class Fit:
    """How one agent does by the reader's choices."""

    standing: Standing
    lacks: list[Item]


def own_view(reading: Reading, asked: QueryDict | None = None) -> OwnView:
    """Checks and applies the reading's choices. With `asked`, it also reads the search and the order."""
    published = reading.ranking()
    if published.version is None:
        return OwnView(reading, published)
    asked = QueryDict(query_string(reading.choices)[1:], mutable=True) if asked is None else asked.copy()
    retired = _take_out_retired(asked, published.version, reading)
    shortlist = Shortlist.read(asked, published.version.scheme)
    return OwnView(replace(reading, choices=shortlist.choices), published, shortlist, retired)


def _named(name: str, value: str) -> tuple[str, str] | None:
    """The item or axis that a parameter names."""
    if name == REQUIRES:
        return "items", value
    if name.startswith(WEIGHT):
        return "axes", name.removeprefix(WEIGHT)
    if name == "sort" and value.removeprefix("-").startswith(AXIS_ORDER):
        return "axes", value.removeprefix("-").removeprefix(AXIS_ORDER)
    return None


def _ids(version: Version) -> set[tuple[str, str]]:
    scheme = version.scheme
    return {("items", item) for item in scheme.items} | {("axes", axis.id) for axis in scheme.axes}


def _take_out_retired(asked: QueryDict, version: Version, reading: Reading) -> Retired | None:
    """Removes from `asked` what belongs to another version. An unknown id stays, to be refused."""
    named = {part for name, values in asked.lists() for value in values if (part := _named(name, value))}
    if not (missing := named - _ids(version)):
        return None
    # A later version takes the place of an earlier one.
    last = {part: other for other in published_versions() for part in missing & _ids(other)}
    if not last:
        return None
    checklists = {other: checklist_of(other) for other in set(last.values())}
    newest = max(checklists, key=lambda other: other.entry_id or 0)
    is_seen = reading.viewpoint.versions().filter(pk=newest.pk).exists()
    query = query_string(
        {**reading.parameters, **dict(asked.lists()), "page": None, "methodology": newest.label}
    )
    for name, values in list(asked.lists()):
        if kept := [value for value in values if _named(name, value) not in last]:
            asked.setlist(name, kept)
        else:
            del asked[name]
    rows = [getattr(checklists[other], kind)[key] for (kind, key), other in sorted(last.items())]
    return Retired(rows, checklists[newest], query if is_seen else "")
