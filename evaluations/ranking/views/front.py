"""The front page: the ranking as a heat map, with the reader's filters and weights."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.encoding import escape_uri_path
from django_htmx.http import push_url

from evaluations.models import Agent
from evaluations.outcomes.streams.rates import measured_rates
from evaluations.parameters import Reading, page_of, query_string, reader_page
from evaluations.ranking.carried import not_tried_again
from evaluations.ranking.choices import OwnView, own_view
from evaluations.ranking.findings import findings_of
from evaluations.ranking.rows import graded_under, has_ranges, in_common, rows_for
from evaluations.ranking.shortlist import (
    AXIS_ORDER,
    BY_NAME,
    BY_RANK,
    MAX_WEIGHT,
    Shortlist,
    published_weights,
)
from evaluations.ranking.trials.results import headlines_of, results_of
from evaluations.ranking.views.compare import MAX_AGENTS
from evaluations.standings import Standing
from evaluations.viewpoint import NOW, Viewpoint


@dataclass(frozen=True)
class SortLink:
    order: str
    query: str
    # For `aria-sort`; empty unless the table is sorted by this column.
    direction: str
    # The order that a click asks for.
    asks: str = ""


def _sort_link(order: str, shortlist: Shortlist, reading: Reading) -> SortLink:
    forwards, backwards = ("ascending", "descending") if order == BY_NAME else ("descending", "ascending")
    direction = {order: forwards, f"-{order}": backwards}.get(shortlist.sort, "")
    clicked = replace(shortlist, sort=f"-{order}" if shortlist.sort == order else order)
    return SortLink(order, query_string(reading.parameters | clicked.parameters), direction, clicked.sort)


def _options(standings: list[Standing], field: str) -> list[tuple[str, str]]:
    values = {getattr(standing, field) for standing in standings} - {""}
    return [(value, value) for value in sorted(values, key=str.casefold)]


def _withdrawn(own: OwnView) -> list[Agent]:
    """The agents that a search finds, and that have no score because their evaluations were withdrawn."""
    if not own.shortlist.q:
        return []
    withdrawals = own.reading.viewpoint.withdrawals()
    agents = Agent.objects.filter(pk__in=withdrawals.values("evaluation__agent")).order_by("name")
    return [agent for agent in agents if own.shortlist.matches(agent) and not own.published.find(agent.slug)]


def _labels_in_use(viewpoint: Viewpoint) -> list[str]:
    """The versions under which some agent is ranked, oldest first."""
    used = Exists(viewpoint.not_withdrawn().filter(version=OuterRef("pk")))
    return list(viewpoint.versions().filter(used).values_list("label", flat=True))


@reader_page
def home(request: HttpRequest, reading: Reading) -> HttpResponse:
    own = own_view(reading, request.GET)
    reading, published, shortlist = own.reading, own.published, own.shortlist
    everyone = published.ranked + published.unranked
    if published.version is None or not everyone:
        empty = {"reading": reading, "version": published.version, "withdrawn": _withdrawn(own)}
        return render(request, "ranking/empty.html", empty)

    scheme, checklist, ranking = published.version.scheme, own.checklist, own.ranking
    page = page_of(request, shortlist.apply(ranking))
    rows = rows_for(list(page), ranking, reading)
    ranked_rows = [row for row in rows if row.standing.version == published.version]
    unranked_rows = rows[len(ranked_rows) :]
    weights = shortlist.weights or published_weights(scheme)
    unfiltered = replace(shortlist, q="", category="", maker="", requires=[])
    query = reading.parameters | shortlist.parameters
    context: dict[str, Any] = {
        "reading": reading,
        "own": own,
        "ranking": ranking,
        "checklist": checklist,
        "shortlist": shortlist,
        "page": page,
        "agent_count": len(everyone),
        "rows": ranked_rows,
        "unranked_rows": unranked_rows,
        "graded_under": graded_under([row.standing for row in unranked_rows], reading.viewpoint),
        "unchecked": list(filter(shortlist.matches, ranking.unranked)) if shortlist.requires else [],
        "withdrawn": _withdrawn(own),
        "other_rankings": [
            (label, replace(reading, methodology=label).query)
            for label in _labels_in_use(reading.viewpoint)
            if label != published.version.label
        ],
        # The index's coverage note is about its latest edition.
        "is_latest": not reading.state_query or _labels_in_use(NOW)[-1:] == [published.version.label],
        "most_compared": MAX_AGENTS,
        "common": in_common(ranked_rows),
        "rates": measured_rates([row.standing.agent_id for row in ranked_rows], reading.viewpoint),
        "has_ranges": has_ranges(ranking),
        "name_sort": _sort_link(BY_NAME, shortlist, reading),
        "overall_sort": _sort_link(BY_RANK, shortlist, reading),
        "columns": [
            (axis, weights[key], _sort_link(AXIS_ORDER + key, shortlist, reading))
            for key, axis in checklist.axes.items()
        ],
        "max_weight": max(MAX_WEIGHT, *weights.values()),
        "categories": _options(everyone, "category"),
        "makers": _options(everyone, "maker"),
        "unfiltered_query": query_string(reading.parameters | unfiltered.parameters),
        "unweighted_query": query_string(reading.parameters | replace(shortlist, weights={}).parameters),
        "findings": findings_of(scheme, [standing.marks for standing in published.ranked]),
        "findings_model_labelled": any(standing.model_labelled for standing in published.ranked),
        "has_trials": any(standing.has_trials for standing in published.ranked),
        "not_tried_again": len(not_tried_again(published.ranked)),
        "headlines": headlines_of(results_of(published, reading.viewpoint), published.version.trials),
    }
    # The form sends every field, filled or not; the address bar gets only what matters.
    address = query_string(query | {"page": page.number if page.has_previous() else None})
    return push_url(render(request, "ranking/home.html", context), escape_uri_path(request.path) + address)
