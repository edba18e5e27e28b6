"""Every place where a model keeps a copy of an entry's prose.

A redaction blanks these copies, and the self-audit compares them with the bodies.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, Model, OuterRef, Q, QuerySet, Subquery

from evaluations.grading.models import Assignment, Check, Reply, Ruling
from evaluations.models import Agent, AgentName, Answer, Correction, Evaluation, Withdrawal
from evaluations.outcomes.models import ClaimWithdrawal, Erasure, MakerClaim
from evaluations.publishing.models import Decision, Statement
from methodology.guards import GuardedQuerySet
from methodology.models import Axis, Item, Profile, Question, Translation, Version

Body = Mapping[str, Any]
# Stands where a blank would change a meaning, or leave a heading empty.
PLACEHOLDER = "[redacted]"


@dataclass(frozen=True)
class Holding:
    model: type[Model]
    fields: tuple[str, ...]
    # The number of the entry whose body holds a row's text. It is null while the row is a private draft.
    link: F | Subquery = field(default_factory=lambda: F("entry"))
    # The part of that body which has these fields.
    part: Callable[[Any, Body], Body] = lambda row, body: body
    # What a field becomes, if not its default.
    stand_ins: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    related: tuple[str, ...] = ()
    # Rows that began as a copy, and may have been edited since.
    edited: Q | None = None

    def rows(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = GuardedQuerySet(self.model).annotate(held_by=self.link)
        return rows.select_related(*self.related) if self.related else rows

    def erased(self, row: Model) -> dict[str, Any]:
        blank = self.model()
        return {
            name: self.stand_ins[name](row) if name in self.stand_ins else getattr(blank, name)
            for name in self.fields
        }


def _placeholder(name: str) -> dict[str, Callable[[Any], str]]:
    return {name: lambda row: getattr(row, name) and PLACEHOLDER}


def _one(parts: list[Body], key: str, value: str) -> Body:
    return next((part for part in parts if part[key] == value), {})


def _item_part(item: Item, body: Body) -> Body:
    return _one(_one(body["axes"], "id", item.axis.key).get("items", []), "id", item.key)


def _answer_part(answer: Answer, body: Body) -> Body:
    return body["items"][answer.item.key] if answer.correction_id else body


_OF_VERSION = F("version__entry")
_LAST_NAMING = Subquery(AgentName.objects.filter(agent=OuterRef("pk")).order_by("-entry").values("entry")[:1])

HOLDINGS = [
    Holding(Profile, ("name", "introduction", "coverage", "about", "data_licence", "translations")),
    Holding(Version, ("name", "text", "change_note"), stand_ins=_placeholder("text")),
    Holding(
        Axis,
        ("title", "question"),
        _OF_VERSION,
        lambda axis, body: _one(body["axes"], "id", axis.key),
        {"title": lambda axis: axis.key},
    ),
    Holding(
        Item,
        ("title", "yes_when", "not_enough", "not_applicable_when", "notes"),
        _OF_VERSION,
        _item_part,
        {"title": lambda item: item.key, **_placeholder("yes_when"), **_placeholder("not_applicable_when")},
        related=("axis",),
    ),
    Holding(
        Question,
        ("question", "advice"),
        _OF_VERSION,
        lambda question, body: _one(body["selfcheck"], "item", question.item.key),
        _placeholder("question"),
        related=("item",),
    ),
    Holding(Translation, ("wording",)),
    Holding(Agent, ("maker", "category", "url", "summary")),
    Holding(Agent, ("name",), _LAST_NAMING, stand_ins={"name": lambda agent: agent.slug}),
    Holding(AgentName, ("name",), stand_ins={"name": lambda name: name.agent.slug}, related=("agent",)),
    Holding(
        Evaluation,
        ("product_version", "front_end", "sources", "provenance", "agreement_note"),
        # That a model did the grading is a warning to readers, and names nobody.
        stand_ins={"provenance": lambda row: row.provenance if row.model_labelled else ""},
    ),
    Holding(Answer, ("note", "evidence"), part=_answer_part, related=("item",)),
    Holding(Correction, ("reason",)),
    Holding(Withdrawal, ("reason",)),
    Holding(Check, ("note", "evidence"), edited=Q(unsealed=True)),
    Holding(Ruling, ("note", "evidence", "reason")),
    Holding(Reply, ("text",)),
    Holding(
        Assignment, ("return_reason",), F("returned"), lambda row, body: {"return_reason": body["reason"]}
    ),
    Holding(Decision, ("reason",), part=lambda row, body: {"reason": "", **body}),
    Holding(Statement, ("signed", "text")),
    Holding(MakerClaim, ("quote", "source")),
    Holding(ClaimWithdrawal, ("reason",)),
    Holding(Erasure, ("reason",)),
]
