"""One axis, or one item, across all agents."""

from collections.abc import Mapping
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from evaluations.models import Answer
from evaluations.parameters import Reading, page_of, reader_page
from evaluations.ranking.carried import add_doubts, carried_answers, earlier_verdicts
from evaluations.ranking.findings import item_tallies
from evaluations.ranking.records import answers_seen
from evaluations.ranking.rows import Row, in_common, rows_for
from evaluations.ranking.shortlist import by_axis
from evaluations.ranking.trials.notes import add_trial_notes, trial_url
from evaluations.ranking.trials.results import Results, results_of
from evaluations.standings import Ranking, ranking
from methodology.checklist import checklist_of
from methodology.models import Item, Version
from methodology.names import is_id
from methodology.scoring import NO, NOT_APPLICABLE, YES

# An axis with more items than this gets no column for each.
MAX_ITEM_COLUMNS = 8
ANSWER_ORDER = (YES, NO, NOT_APPLICABLE)


def _ranking_with(part: str, key: str, reading: Reading) -> tuple[Ranking, Version, Reading]:
    """The ranking to show an axis or item under. If its version lacks the id, the last version with it."""
    versions = reading.viewpoint.versions()
    having = list(versions.filter(**{f"{part}__key": key})) if is_id(key) else []
    if not having:
        raise Http404
    current = reading.ranking()
    if current.version is not None and current.version in having:
        return current, current.version, reading
    label = having[-1].label
    return ranking(reading.viewpoint, label), having[-1], replace(reading, methodology=label)


def _cell(
    row: Row, item: Item, results: Results, reading: Reading, carried: Mapping[tuple[int, int], Answer]
) -> tuple[str, str, str, Answer | None]:
    """An answer, the verdict that it follows, the page that explains it, and its row if it was carried."""
    standing = row.standing
    verdict = results.verdict(standing.evaluation_id, item.key)
    if verdict and not results.goes_against(standing.evaluation_id, item.key):
        return standing.answers[item.key], verdict, trial_url(standing.slug, item.trial, reading), None
    kept = carried.get((standing.evaluation_id, item.pk))
    return (
        standing.answers[item.key],
        kept.carried_verdict if kept else "",
        f"{row.url}#item-{item.key}",
        kept,
    )


@reader_page
def axis_page(request: HttpRequest, reading: Reading, key: str) -> HttpResponse:
    ranking, version, reading = _ranking_with("axis", key, reading)
    checklist = checklist_of(version)
    items = [item for item in checklist.items.values() if item.axis.key == key]
    columns = items if len(items) <= MAX_ITEM_COLUMNS else []
    tallies = item_tallies(version.scheme, (standing.marks for standing in ranking.ranked))
    page = page_of(request, by_axis(ranking.ranked, key))
    rows, results = rows_for(list(page), ranking, reading), results_of(ranking, reading.viewpoint)
    kept = carried_answers(list(page), reading.viewpoint)
    carried = {
        (each.evaluation_id, each.item_id): each
        for each in kept.filter(item__in=[item.pk for item in columns]).select_related("checked_in")
    }
    context = {
        "reading": reading,
        "checklist": checklist,
        "axis": checklist.axes[key],
        "items": [(item, tallies[item.key]) for item in items],
        "columns": columns,
        "page": page,
        "common": in_common(rows),
        "rows": [
            (
                row,
                row.standing.result.axes[key],
                [_cell(row, item, results, reading, carried) for item in columns],
            )
            for row in rows
        ],
    }
    return render(request, "ranking/axis.html", context)


@reader_page
def item_page(request: HttpRequest, reading: Reading, key: str) -> HttpResponse:
    ranking, version, reading = _ranking_with("item", key, reading)
    checklist = checklist_of(version)
    item = checklist.items[key]
    results = results_of(ranking, reading.viewpoint)
    standings = sorted(
        ranking.ranked,
        key=lambda each: (
            ANSWER_ORDER.index(each.answers[key]),
            results.verdict(each.evaluation_id, key) != "depends",
        ),
    )
    page = page_of(request, standings)
    rows = rows_for(list(page), ranking, reading)
    shown = answers_seen(reading.viewpoint).filter(
        item=item, evaluation__in=[standing.evaluation_id for standing in page]
    )
    answers = {answer.evaluation_id: answer for answer in shown.select_related("evaluation__agent")}
    add_trial_notes(answers.values(), reading)
    add_doubts(answers.values(), reading.viewpoint)
    tally, tried = (
        item_tallies(version.scheme, (standing.marks for standing in standings))[key],
        results.counts(key) + earlier_verdicts(standings, reading.viewpoint, item),
    )
    keys = list(checklist.items)
    place = keys.index(key)
    context = {
        "reading": reading,
        "checklist": checklist,
        "item": item,
        "note_languages": {answer.evaluation.language for answer in answers.values()},
        "tally": tally,
        "tried": tried,
        "not_shown": tally.no - tried["fail"] - tried["depends"],
        "page": page,
        "common": in_common(rows),
        "rows": [(row, answers[row.standing.evaluation_id]) for row in rows],
        "previous_item": checklist.items[keys[place - 1]] if place else None,
        "next_item": checklist.items[keys[place + 1]] if place + 1 < len(keys) else None,
    }
    return render(request, "ranking/item.html", context)
