import datetime
from typing import Any

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.urls import reverse
from ninja import Field, Query, Router, Schema
from pydantic import create_model

from evaluations.api_parameters import Page, Paging, State, responses
from evaluations.models import Agent, Answer, Evaluation, Score
from evaluations.ranking.records import answers_seen, former_names, names_seen
from evaluations.ranking.reuse.api.scores import PROVENANCE, AgentScores, AnswerValue, AxisScore
from evaluations.scores_document import axes_document, standing_document
from evaluations.specs import Details
from evaluations.verdicts import Basis
from evaluations.viewpoint import Viewpoint
from methodology.scoring import rounded

router = Router(tags=["Agents"])


class AgentOut(Schema):
    slug: str
    name: str
    former_names: list[str]
    maker: str
    category: str
    url: str
    summary: str
    licence: str = Field("", description="Not scored. Empty if it is not stated.")

    @staticmethod
    def resolve_name(agent: Any) -> str:
        return str(agent.names_seen[-1].name)

    @staticmethod
    def resolve_former_names(agent: Any) -> list[str]:
        return former_names(agent.names_seen)


class AgentDetail(Schema):
    agent: AgentOut
    scores: AgentScores | None = Field(description="Null if its every evaluation is withdrawn.")


class LinkOut(Schema):
    url: str
    archived: str


class _Answered(Schema):
    item: str = Field(alias="item.key")
    answer: AnswerValue = Field(alias="value", description="A read N means “not shown”.")
    basis: Basis = Field(
        "read",
        description="Tried in the lab; tried-earlier, on the version that `carried` names; "
        "or read from what the maker publishes.",
    )
    trial: str = Field("", alias="item.trial", description="The item's trial. Empty if it has none.")
    verdict: str = Field(
        "", description="pass, fail or depends, if a trial decided the item. A read answer goes against it."
    )


_details: dict[str, Any] = {name: field.annotation for name, field in Details.model_fields.items()}


class CarriedOut(Schema):
    evaluation: int = Field(description="The evaluation in which it was last checked.")
    checked_on: datetime.date
    product_version: str = Field(description="The version on which it was last checked.")
    verdict: str = Field(description="The verdict of that version's trial. Empty if it was read.")
    trial_url: str | None = Field(description="The page of that trial.")


class AnswerOut(create_model("DetailsOut", __base__=_Answered, **_details)):  # type: ignore[misc]
    evidence: list[LinkOut]
    redacted: bool = Field(False, description="Its note and evidence were erased.")
    corrected_on: datetime.date | None = Field(None, alias="correction.date")
    entry: int = Field(alias="entry_id", description="The ledger entry that holds the note and evidence.")
    carried: CarriedOut | None = Field(None, description="Null unless it was carried over with no new check.")

    @staticmethod
    def resolve_carried(answer: Answer) -> dict[str, Any] | None:
        if (origin := answer.checked_in) is None:
            return None
        trial = [answer.evaluation.agent.slug, origin.pk, answer.item.trial]
        return {
            "evaluation": origin.pk,
            "checked_on": answer.checked_on,
            "product_version": origin.product_version,
            "verdict": answer.carried_verdict,
            "trial_url": reverse("evaluation_trial", args=trial) if answer.carried_verdict else None,
        }


class EvaluationOut(Schema):
    evaluation: int = Field(alias="pk")
    agent: str = Field(alias="agent.slug")
    methodology: str = Field(alias="version.label")
    date: datetime.date
    received_at: datetime.datetime = Field(alias="entry.at")
    withdrawn_on: datetime.date | None
    product_version: str
    released: datetime.date | None = Field(None, description="When that version came out.")
    report: str | None = Field(None, description="The address of its lab report.")
    front_end: str
    sources: str
    provenance: str = Field(description=PROVENANCE)
    language: str
    entry: int = Field(alias="entry_id")
    answers: list[AnswerOut] = Field(alias="answers_in_force")

    @staticmethod
    def resolve_report(evaluation: Evaluation) -> str | None:
        return evaluation.report.get_absolute_url() if evaluation.report else None


class DatedScore(Schema):
    date: datetime.date
    evaluation: int = Field(alias="evaluation_id")
    methodology: str = Field(alias="evaluation.version.label")
    product_version: str = Field(alias="evaluation.product_version")
    provenance: str = Field(alias="evaluation.provenance", description=PROVENANCE)
    is_correction: bool
    is_mend: bool = Field(False, description="A correction of links or notes, which changes no answer.")
    withdrawn_on: datetime.date | None
    overall: float | None
    axes: dict[str, AxisScore]
    entry: int = Field(alias="entry_id")

    @staticmethod
    def resolve_is_correction(score: Score) -> bool:
        return score.correction_id is not None

    @staticmethod
    def resolve_is_mend(score: Score) -> bool:
        return score.correction is not None and score.correction.is_mend

    @staticmethod
    def resolve_overall(score: Score) -> float | None:
        return rounded(score.overall)

    @staticmethod
    def resolve_axes(score: Score) -> dict[str, Any]:
        return axes_document(score.result)


def evaluated_agents(viewpoint: Viewpoint) -> QuerySet[Agent, Agent]:
    agents = Agent.objects.filter(pk__in=viewpoint.evaluations().values("agent"))
    names = Prefetch("names", names_seen(viewpoint), to_attr="names_seen")
    return agents.prefetch_related(names).order_by("pk")


def agent_or_404(viewpoint: Viewpoint, slug: str) -> Agent:
    agent = evaluated_agents(viewpoint).filter(slug=slug).first()
    if agent is None:
        raise Http404("No agent with this slug has a published evaluation.")
    return agent


def _withdrawn_on(viewpoint: Viewpoint, evaluation_field: str) -> Subquery:
    return Subquery(viewpoint.withdrawals().filter(evaluation=OuterRef(evaluation_field)).values("date"))


def _with_answers(viewpoint: Viewpoint, evaluation_id: int) -> Evaluation:
    evaluations = viewpoint.evaluations().annotate(withdrawn_on=_withdrawn_on(viewpoint, "pk"))
    in_force = answers_seen(viewpoint).order_by(*Answer.CHECKLIST_ORDER)
    evaluation = (
        evaluations.select_related("agent", "version", "entry", "report")
        .defer("report__content")
        .prefetch_related(Prefetch("answers", in_force, to_attr="answers_in_force"))
        .filter(pk=evaluation_id)
        .first()
    )
    if evaluation is None:
        raise Http404("No evaluation with this number is published.")
    return evaluation


@router.get("/agents", response=responses(Page[AgentOut]), summary="Agents with a published evaluation")
def agents(request: HttpRequest, state: Query[State], paging: Query[Paging]) -> dict[str, Any]:
    return paging.of(request, evaluated_agents(state.reading().viewpoint))


@router.get("/agents/{slug}", response=responses(AgentDetail), summary="An agent and its scores")
def agent(request: HttpRequest, slug: str, state: Query[State]) -> dict[str, Any]:
    reading = state.reading()
    found, ranking = agent_or_404(reading.viewpoint, slug), reading.ranking()
    standing = ranking.find(slug)
    return {"agent": found, "scores": standing and standing_document(standing, ranking)}


@router.get(
    "/agents/{slug}/answers",
    response=responses(EvaluationOut),
    summary="The answers that count, with evidence",
)
def agent_answers(request: HttpRequest, slug: str, state: Query[State]) -> Evaluation:
    reading = state.reading()
    standing = reading.ranking().find(slug)
    if standing is None:
        raise Http404("No evaluation counts for an agent with this slug.")
    return _with_answers(reading.viewpoint, standing.evaluation_id)


@router.get(
    "/agents/{slug}/history", response=responses(Page[DatedScore]), summary="Dated scores, oldest first"
)
def agent_history(
    request: HttpRequest, slug: str, state: Query[State], paging: Query[Paging]
) -> dict[str, Any]:
    viewpoint = state.reading().viewpoint
    scores = viewpoint.scores().filter(evaluation__agent=agent_or_404(viewpoint, slug))
    scores = scores.annotate(withdrawn_on=_withdrawn_on(viewpoint, "evaluation"))
    return paging.of(
        request,
        scores.select_related("evaluation__version__entry", "correction__entry").order_by("date", "entry"),
    )


@router.get("/evaluations/{number}", response=responses(EvaluationOut), summary="Any published evaluation")
def evaluation(request: HttpRequest, number: int, state: Query[State]) -> Evaluation:
    return _with_answers(state.reading().viewpoint, number)
