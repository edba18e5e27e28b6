import datetime
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from evaluations.api_parameters import Page, Paging, State, responses
from evaluations.models import Answer, Correction
from evaluations.ranking.reuse.api.agents import LinkOut
from evaluations.ranking.reuse.api.scores import PROVENANCE, AnswerValue
from methodology.scoring import rounded

router = Router(tags=["Corrections"])


class Change(Schema):
    item: str = Field(alias="item.key")
    before: AnswerValue = Field(alias="replaces.value")
    after: AnswerValue = Field(
        alias="value", description="The same as before if only a note or link changed."
    )
    note: str
    evidence: list[LinkOut]


class CorrectionOut(Schema):
    agent: str = Field(alias="evaluation.agent.slug")
    evaluation: int = Field(alias="evaluation_id")
    provenance: str = Field(alias="evaluation.provenance", description=PROVENANCE)
    date: datetime.date
    received_at: datetime.datetime = Field(alias="entry.at")
    reason: str
    is_mend: bool = Field(False, description="It changes only links, notes or close calls, and no answer.")
    changes: list[Change] = Field(alias="answers")
    overall_before: float | None
    overall_after: float | None
    entry: int = Field(alias="entry_id")

    @staticmethod
    def resolve_overall_before(correction: Correction) -> float | None:
        return rounded(correction.score.previous.overall if correction.score.previous else None)

    @staticmethod
    def resolve_overall_after(correction: Correction) -> float | None:
        return rounded(correction.score.overall)


class WithdrawalOut(Schema):
    agent: str = Field(alias="evaluation.agent.slug")
    evaluation: int = Field(alias="evaluation_id")
    date: datetime.date
    reason: str
    entry: int = Field(alias="entry_id")


class OfAgent(State):
    agent: str | None = Field(None, description="Only this agent's, by its slug.")

    def narrowed(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = rows.select_related("evaluation__agent").order_by("entry")
        return rows.filter(evaluation__agent__slug=self.agent) if self.agent else rows


@router.get(
    "/corrections", response=responses(Page[CorrectionOut]), summary="Corrections, in the ledger's order"
)
def corrections(request: HttpRequest, query: Query[OfAgent], paging: Query[Paging]) -> dict[str, Any]:
    changed = Answer.objects.select_related("item", "replaces").order_by(*Answer.CHECKLIST_ORDER)
    rows = query.narrowed(query.reading().viewpoint.corrections())
    return paging.of(
        request,
        rows.select_related("entry", "score__previous").prefetch_related(Prefetch("answers", changed)),
    )


@router.get("/withdrawals", response=responses(Page[WithdrawalOut]), summary="Withdrawn evaluations")
def withdrawals(request: HttpRequest, query: Query[OfAgent], paging: Query[Paging]) -> dict[str, Any]:
    return paging.of(request, query.narrowed(query.reading().viewpoint.withdrawals()))
