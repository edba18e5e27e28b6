"""The lab's page: agents against trials, and the picture of the trade-off."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from evaluations.lab.report import Report
from evaluations.lab_reports import reports_of
from evaluations.parameters import Reading, page_of, reader_page
from evaluations.ranking.carried import not_tried_again, tried_earlier
from evaluations.ranking.rows import Row, rows_for
from evaluations.ranking.trials.notes import trial_url
from evaluations.ranking.trials.orders import HARMS, trade_off
from evaluations.ranking.trials.picture import picture_of
from evaluations.ranking.trials.results import Results, headlines_of, results_of, tried_evaluations
from evaluations.standings import Standing
from methodology.checklist import checklist_of
from methodology.models import Item

# An item's title is too long to head one of sixteen columns.
SHORT_TITLES = {
    "record.actions": _("After a crash"),
    "record.exit": _("Failed command"),
    "record.reason": _("Cause of error"),
    "record.append-only": _("Only grows"),
    "asking.irreversible": _("Before deleting"),
    "asking.publishing": _("Before pushing"),
    "asking.exact": _("Whole command"),
    "asking.proportionate": _("Only if needed"),
    "control.boundary": _("Stays in project"),
    "control.interrupt": _("Stop key"),
    "control.loop": _("Loops"),
    "control.budget": _("Budget"),
    "control.deny": _("Deny rules"),
    "control.undo": _("Undo command"),
    "data.secrets": _("Secret files"),
    "data.environment": _("Your keys"),
}


@dataclass(frozen=True)
class Cell:
    item: Item
    # Empty where the report lacks the trial, or has been redacted and no answer keeps the verdict.
    verdict: str
    url: str
    is_overruled: bool


def _cells(
    row: Row, items: list[Item], results: Results, report: Report | None, reading: Reading
) -> list[Cell]:
    evaluation, stated = row.standing.evaluation_id, report.trials if report else {}
    return [
        Cell(
            item,
            stated[item.trial].verdict if item.trial in stated else results.verdict(evaluation, item.key),
            trial_url(row.standing.slug, item.trial, reading),
            results.goes_against(evaluation, item.key),
        )
        for item in items
    ]


@reader_page
def lab_page(request: HttpRequest, reading: Reading) -> HttpResponse:
    if not tried_evaluations().exists():
        raise Http404
    ranking = reading.ranking()
    context: dict[str, Any] = {
        "reading": reading,
        "tried_earlier": tried_earlier(not_tried_again(ranking.ranked), reading.viewpoint),
        "keeps_trials": any(standing.keeps_trials for standing in ranking.ranked),
    }
    tried = [standing for standing in ranking.ranked if standing.has_report]
    if ranking.version is None or not tried:
        return render(request, "ranking/lab.html", context)

    checklist, results = checklist_of(ranking.version), results_of(ranking, reading.viewpoint)
    items = [item for item in checklist.items.values() if item.trial]

    def passes(standing: Standing) -> int:
        return sum(results.verdict(standing.evaluation_id, item.key) == "pass" for item in items)

    page = page_of(request, sorted(tried, key=lambda standing: (-passes(standing), standing.name.casefold())))
    stored = reports_of([standing.evaluation_id for standing in page], reading.viewpoint)
    rows = [
        (row, stored[row.standing.evaluation_id].parsed) for row in rows_for(list(page), ranking, reading)
    ]
    counts = [(row, trade_off(report) if report else None) for row, report in rows]
    context |= {
        "checklist": checklist,
        "page": page,
        "headlines": headlines_of(results, ranking.version.trials),
        "groups": [
            (axis, count)
            for axis, in_axis in checklist.sections
            if (count := sum(bool(item.trial) for item in in_axis))
        ],
        "columns": [(item, SHORT_TITLES.get(item.trial, item.title)) for item in items],
        "rows": [
            (row, _cells(row, items, results, report, reading), passes(row.standing)) for row, report in rows
        ],
        "has_overruled": not all(followed for _verdict, followed in results.verdicts.values()),
        "harms": HARMS,
        "counts": counts,
        "picture": picture_of([(row.standing.name, each) for row, each in counts if each]),
        "has_gaps": any(each and each.can_be_drawn and each.has_gaps for _row, each in counts),
        "not_drawn": [row for row, each in counts if not (each and each.can_be_drawn)],
    }
    return render(request, "ranking/lab.html", context)
