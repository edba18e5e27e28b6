"""CSV files. Rows go by slug and then by checklist, never by rank, so that two downloads diff well."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from evaluations.models import Answer
from evaluations.parameters import Reading, reader_page
from evaluations.ranking.choices import OwnView, own_view
from evaluations.sheets.writing import csv_bytes, more_csv_bytes
from evaluations.specs import Details
from evaluations.standings import Standing
from evaluations.verdicts import basis_of
from evaluations.viewpoint import Viewpoint
from ledger.reading import log_size
from ledger.records import columns
from methodology.scoring import rounded

Row = list[object]

AGENTS_BUILT_WHOLE, AGENTS_IN_A_PIECE = 100, 10
# Empty, unless the answer was carried over.
CARRIED = columns(
    "checked_in", "checked_on", "carried_verdict", checked_version="checked_in__product_version"
)


def _headers(name: str) -> dict[str, str]:
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{name}"',
    }


def _download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    return HttpResponse(csv_bytes(rows), headers=_headers(name))


def _by_slug(own: OwnView) -> list[Standing]:
    """The agents that have the reader's must-haves."""
    return sorted(own.shortlist.apply(own.published), key=lambda standing: standing.slug)


def _score_rows(own: OwnView) -> Iterator[Row]:
    """The published figures keep their columns. A reader's weights add three more."""
    ranking, weights = own.published, own.shortlist.weights
    weighted = {each.slug: [each.rank, rounded(each.overall)] for each in own.ranking.ranked if weights}
    stated = " ".join(f"{axis}={weight}" for axis, weight in weights.items())
    axes = [axis.id for axis in ranking.version.scheme.axes] if ranking.version else []
    yield [
        "agent",
        "name",
        "rank",
        "overall",
        *axes,
        "overall_low",
        "overall_high",
        "date",
        "methodology",
        "provenance",
        *(["your_rank", "your_score", "your_weights"] if weights else []),
        # Last, so that no older column moves.
        "carried_since",
    ]
    for standing in _by_slug(own):
        # Under another version, an axis of the same id may ask other things.
        tallies = standing.result.axes if standing.version == ranking.version else {}
        yield [
            standing.slug,
            standing.name,
            standing.rank,
            rounded(standing.overall),
            *(rounded(tallies[axis].score) if tallies else None for axis in axes),
            rounded(standing.low),
            rounded(standing.high),
            standing.date,
            standing.version.label,
            standing.provenance,
            *([*weighted.get(standing.slug, [None, None]), stated] if weights else []),
            standing.carried_since,
        ]


def _answers_header() -> list[str]:
    header = ["agent", "name", "axis", "item", "title", "answer", "close_call", "note", "evidence"]
    header += ["corrected_on", "date", "methodology", "provenance", "basis"]
    # The importer would take a column headed "verdict" for a second column of answers.
    header += ["trial_verdict", *CARRIED]
    # A newer field of a check comes last, so that no column moves.
    return header + [name for name in Details.model_fields if name not in header]


def _answer_rows(standings: list[Standing], viewpoint: Viewpoint) -> Iterator[Row]:
    header = _answers_header()
    stored = {"axis": "item__axis__key", "item": "item__key", "title": "item__title", "answer": "value"}
    stored |= (
        columns(*Details.model_fields, trial_verdict="verdict", corrected_on="correction__date") | CARRIED
    )
    answers: dict[int, list[list[Any]]] = {standing.evaluation_id: [] for standing in standings}
    in_force = viewpoint.answers().filter(evaluation__in=list(answers)).order_by(*Answer.CHECKLIST_ORDER)
    for evaluation, *values in in_force.values_list("evaluation", *stored.values()):
        answers[evaluation].append(values)
    for standing in standings:
        for values in answers.pop(standing.evaluation_id):
            row = dict(zip(stored, values, strict=True), agent=standing.slug, name=standing.name)
            row.update(date=standing.date, methodology=standing.version.label, provenance=standing.provenance)
            row["basis"] = basis_of(row["trial_verdict"], row["answer"], row["carried_verdict"])
            if row["basis"] != "read":
                # Who read the rest says nothing about an answer from the lab.
                row["provenance"] = ""
            row["close_call"] = "yes" if row["close_call"] else "no"
            row["evidence"] = " ".join(link["url"] for link in row["evidence"])
            yield [row[name] for name in header]


@reader_page
def scores_csv(request: HttpRequest, reading: Reading) -> HttpResponse:
    return _download("scores.csv", _score_rows(own_view(reading)))


@reader_page
def answers_csv(request: HttpRequest, reading: Reading) -> HttpResponseBase:
    """A small file is built whole, and so can be cached. A large one is sent a few agents at a time."""
    standings = _by_slug(own_view(reading))
    # The size is fixed, so that a correction during a long download does not show in half of the file.
    viewpoint = replace(reading.viewpoint, size=reading.viewpoint.size or log_size())
    if len(standings) <= AGENTS_BUILT_WHOLE:
        return _download("answers.csv", [_answers_header(), *_answer_rows(standings, viewpoint)])
    pieces = (
        more_csv_bytes(_answer_rows(standings[start : start + AGENTS_IN_A_PIECE], viewpoint))
        for start in range(0, len(standings), AGENTS_IN_A_PIECE)
    )
    whole = chain([csv_bytes([_answers_header()])], pieces)
    return StreamingHttpResponse(whole, headers=_headers("answers.csv"))
