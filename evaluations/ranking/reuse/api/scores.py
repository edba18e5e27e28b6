from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from evaluations.api_parameters import MAX_OFFSET, State, responses
from evaluations.scores_document import scores_document

router = Router(tags=["Scores"])

AnswerValue = Literal["Y", "N", "NA"]
PROVENANCE = "Who or what gave the answers, such as `model-labelled`. Keep it with the data."


class AxisScore(Schema):
    yes: int
    no: int
    na: int
    score: float | None = Field(description="Null where every item is N/A.")


class AgentScores(Schema):
    slug: str
    name: str
    rank: int | None
    date: str
    overall: float | None
    axes: dict[str, AxisScore]
    evaluation: int
    methodology: str
    provenance: str = Field(description=PROVENANCE)
    overall_range: list[float | None] = Field(
        description="Lowest and highest, if close calls went the other way."
    )
    rank_range: list[int] | None = Field(description="Best and worst, likewise.")
    carried_since: str | None = Field(
        None, description="The oldest last check among its carried answers. Null if it has none."
    )


class Scores(Schema):
    methodology: str | None
    agents: list[AgentScores]
    unranked: list[AgentScores] = Field(
        description="Agents not graded under this version, with their last scores."
    )


class ScoresQuery(State):
    methodology: str | None = Field(None, description="Rank under this version, not the one in force.")
    limit: int | None = Field(None, ge=1, le=MAX_OFFSET, description="Rows in each list. By default, all.")
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description="Rows to skip in each list.")


@router.get("/scores", response=responses(Scores), summary="The ranking")
def scores(request: HttpRequest, query: Query[ScoresQuery]) -> dict[str, Any]:
    rows = slice(query.offset, query.limit and query.offset + query.limit)
    return scores_document(query.reading().ranking(), rows)
