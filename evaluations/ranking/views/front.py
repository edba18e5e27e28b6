"""The front page: the ranking as a heat map, with the reader's filters and weights."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.encoding import escape_uri_path
from django_htmx.http import push_url

from evaluations.outcomes.streams.rates import measured_rates
from evaluations.parameters import Reading, page_of, query_string, reader_page
from evaluations.ranking.findings import findings_of
from evaluations.ranking.rows import graded_under, has_ranges, in_common, rows_for
from evaluations.ranking.shortlist import (
    AXIS_ORDER,
    BY_NAME,
    BY_RANK,
    MAX_WEIGHT,
    Shortlist,
    published_weights,
    reweighted,
)
from evaluations.ranking.trials.results import headlines_of, results_of
from evaluations.standings import Standing
from methodology.checklist import checklist_of


@dataclass(frozen=True)
class SortLink:
    order: str
    query: str
    # For `aria-sort`; empty unless the table is sorted by this column.
    direction: str


def _sort_link(order: str, shortlist: Shortlist, reading: Reading) -> SortLink:
    forwards, backwards = ("ascending", "descending") if order == BY_NAME else ("descending", "ascending")
    direction = {order: forwards, f"-{order}": backwards}.get(shortlist.sort, "")
    clicked = replace(shortlist, sort=f"-{order}" if shortlist.sort == order else order)
    return SortLink(order, query_string(reading.parameters | clicked.parameters), direction)


def _options(standings: list[Standing], field: str) -> list[tuple[str, str]]:
    values = {getattr(standing, field) for standing in standings} - {""}
    return [(value, value) for value in sorted(values, key=str.casefold)]


@reader_page
def home(request: HttpRequest, reading: Reading) -> HttpResponse:
    published = reading.ranking()
    everyone = published.ranked + published.unranked
    if published.version is None or not everyone:
        return render(request, "ranking/empty.html", {"reading": reading, "version": published.version})

    scheme, checklist = published.version.scheme, checklist_of(published.version)
    shortlist = Shortlist.read(request.GET, scheme)
    ranking = reweighted(published, shortlist.weights, reading.viewpoint) if shortlist.weights else published
    page = page_of(request, shortlist.apply(ranking))
    rows = rows_for(list(page), ranking, reading)
    ranked_rows = [row for row in rows if row.standing.version == published.version]
    unranked_rows = rows[len(ranked_rows) :]
    weights = shortlist.weights or published_weights(scheme)
    unfiltered = replace(shortlist, q="", category="", maker="", requires=[])
    query = reading.parameters | shortlist.parameters
    context: dict[str, Any] = {
        "reading": reading,
        "ranking": ranking,
        "checklist": checklist,
        "shortlist": shortlist,
        "page": page,
        "agent_count": len(everyone),
        "rows": ranked_rows,
        "unranked_rows": unranked_rows,
        "graded_under": graded_under([row.standing for row in unranked_rows], reading.viewpoint),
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
        "has_trials": any(standing.has_report for standing in published.ranked),
        "headlines": headlines_of(results_of(published, reading.viewpoint), published.version.trials),
    }
    # The form sends every field, filled or not; the address bar gets only what matters.
    address = query_string(query | {"page": page.number if page.has_previous() else None})
    return push_url(render(request, "ranking/home.html", context), escape_uri_path(request.path) + address)
