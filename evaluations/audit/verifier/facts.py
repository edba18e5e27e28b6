"""The shapes of the facts and bodies that the audit reads. Each may have more keys than these."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Answer = Literal["Y", "N", "NA"]
Verdict = Literal["pass", "fail", "depends"]


class Axis(Struct):
    id: str
    weight: Annotated[int, Meta(ge=1)]
    items: Annotated[list[str], Meta(min_length=1)]


class Methodology(Struct):
    version: str
    weighting: Literal["axes", "items"]
    axes: Annotated[list[Axis], Meta(min_length=1)]
    trials: dict[str, str] = {}


class Translated(Struct):
    version: str


class OfAgent(Struct):
    agent: str


class OfEvaluation(OfAgent, gc=False):
    evaluation: int


class Started(OfEvaluation):
    methodology: str


class Carried(Struct):
    """Answers that were carried over, and that were last checked in one evaluation on one date."""

    evaluation: int
    date: datetime.date
    # For each item, the entry that holds its note and evidence.
    checks: dict[str, int]
    verdicts: dict[str, Verdict] = {}


class Published(Started):
    date: datetime.date
    answers: dict[str, Answer]
    close_calls: list[str] = []
    # The entry of its lab report, and that report's verdict on each item that it decides.
    report: int | None = None
    verdicts: dict[str, Verdict] = {}
    carried_from: int | None = None
    carried: list[Carried] = []


class Attached(OfEvaluation):
    hash: str


class Dated(Struct):
    evaluation: int
    date: datetime.date


class Challenged(OfEvaluation):
    challenge: int
    item: str


class Change(Struct):
    old: Answer = field(name="from")
    new: Answer = field(name="to")


class Corrected(Dated):
    changes: dict[str, Change]
    close_calls: dict[str, bool] = {}


# The format fixes no key of a body, so the audit checks those that it finds.


class ItemText(Struct):
    id: str = ""
    title: str = ""
    not_applicable_when: str = ""


class AxisText(Struct):
    items: list[ItemText] = []


class MethodologyText(Struct):
    axes: list[AxisText] = []


class AgentText(Struct):
    name: str | None = None


class CheckText(Struct, frozen=True, gc=False):
    item: str | None = None
    answer: str | None = None
    verdict: str = ""


class EvaluationText(Struct):
    provenance: str | None = None
    product_version: str | None = None
    # For each item, the entry that settled it.
    checks: dict[str, int] = {}


class ReasonText(Struct):
    reason: str = ""
