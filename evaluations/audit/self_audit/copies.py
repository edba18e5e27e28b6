"""Rows that copy an entry's facts or its prose, against that entry."""

import datetime
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.db.models import Model, QuerySet

from evaluations.audit.holdings import HOLDINGS, Holding
from evaluations.grading.models import Reply, Ruling
from evaluations.models import AgentName, Correction, Evaluation, Withdrawal
from evaluations.outcomes.models import Stream
from evaluations.outcomes.streams import announcing
from evaluations.publishing.models import Challenge, Decision, Statement
from ledger.models import Body, Entry
from methodology.models import Profile, Translation, Version

ROWS_AT_ONCE = 900


@dataclass(frozen=True)
class Mirror:
    """Each entry of these kinds has exactly one row, which repeats some of its facts."""

    model: type[Model]
    kinds: tuple[str, ...]
    # From a fact to the column that repeats it.
    columns: Mapping[str, str]
    link: str = "entry"
    only: Mapping[str, object] = field(default_factory=dict)


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


_EVALUATION = {"evaluation": "pk", "agent": "agent__slug", "methodology": "version__label"}
_DECIDED = _same("challenge", "date")
_OF_STREAM = {"agent": "stream__agent__slug", "stream": "stream__name"}
MIRRORS = [
    Mirror(Profile, ("index.described",), _same("language", "time_zone")),
    Mirror(Version, ("methodology.published",), {"version": "label", **_same("weighting")}),
    Mirror(
        Translation,
        ("methodology.translated",),
        {"version": "version__label", **_same("language", "model_translated")},
    ),
    Mirror(AgentName, ("agent.registered", "agent.renamed"), {"agent": "agent__slug"}),
    Mirror(Evaluation, ("evaluation.started",), _EVALUATION, "started"),
    Mirror(Evaluation, ("evaluation.abandoned",), {"evaluation": "pk"}, "abandoned"),
    Mirror(Evaluation, ("evaluation.published",), _EVALUATION | _same("date")),
    Mirror(Correction, ("correction.published",), _same("evaluation", "date")),
    Mirror(Withdrawal, ("evaluation.withdrawn",), _same("evaluation", "date")),
    Mirror(Ruling, ("ruling.made",), _same("evaluation")),
    Mirror(Reply, ("maker.replied",), _same("evaluation")),
    Mirror(
        Challenge,
        ("challenge.received",),
        {"challenge": "pk", "evaluation": "answer__evaluation", "item": "answer__item__key", **_same("date")},
    ),
    Mirror(Decision, ("challenge.declined",), _DECIDED, only={"upheld": False}),
    Mirror(
        Decision, ("challenge.upheld",), _DECIDED | {"correction": "correction__entry"}, only={"upheld": True}
    ),
    Mirror(Statement, ("statement.published",), {"evaluation": "link__evaluation", **_same("date")}),
    Mirror(Stream, ("stream.published",), {"agent": "agent__slug", "stream": "name", **_same("supplier")}),
    *(
        Mirror(model, (kind,), _OF_STREAM | _same("date", *facts))
        for model, (kind, facts, _body) in announcing.KINDS.items()
    ),
]


def fact_problems() -> Iterator[str]:
    for mirror in MIRRORS:
        noun = mirror.model.__name__
        rows = QuerySet[Any](mirror.model).filter(**{f"{mirror.link}__isnull": False}, **mirror.only)
        stored = {seq: row for seq, *row in rows.values_list(mirror.link, *mirror.columns.values())}
        for entry in Entry.objects.filter(kind__in=mirror.kinds).iterator():
            row = stored.pop(entry.seq, None)
            if row is None:
                yield f"The {noun} of entry {entry.seq} is missing."
            elif list(map(_as_fact, row)) != [entry.facts.get(name) for name in mirror.columns]:
                yield f"The {noun} of entry {entry.seq} does not have that entry's facts."
        for seq in stored:
            yield f"A stored {noun} cites entry {seq}, which records no such thing."


def _as_fact(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date) else value


def prose_problems() -> Iterator[str]:
    for holding in HOLDINGS:
        copies = holding.rows().filter(held_by__isnull=False)
        rows = (copies.exclude(holding.edited) if holding.edited else copies).order_by("pk").iterator()
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            held = Body.objects.filter(entry__in={row.held_by for row in batch})
            bodies = {
                seq: json.loads(bytes(content)) for seq, content in held.values_list("entry", "content")
            }
            for row in batch:
                yield from _row_problems(holding, row, bodies.get(row.held_by))


def _row_problems(holding: Holding, row: Any, body: Mapping[str, Any] | None) -> Iterator[str]:
    due = holding.erased(row) if body is None else holding.part(row, body)
    fault = "was redacted, yet is still stored" if body is None else "is not stored as it was written"
    for name in holding.fields:
        if getattr(row, name) != due.get(name):
            yield f"The text of entry {row.held_by} {fault}, in {holding.model.__name__}.{name}."
