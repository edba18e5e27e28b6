import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from ninja import Field, Query, Router, Schema

from evaluations.api_parameters import Page, Paging, State, responses
from evaluations.viewpoint import Viewpoint
from methodology.checklist import checklist_of
from methodology.models import Version

router = Router(tags=["Methodology"])


class VersionOut(Schema):
    version: str = Field(alias="label")
    name: str
    language: str = Field(description="The language that governs.")
    weighting: str
    change_note: str
    received_at: datetime.datetime = Field(alias="entry.at")
    entry: int = Field(alias="entry_id")


class ItemOut(Schema):
    id: str = Field(alias="key")
    axis: str = Field(alias="axis.key")
    title: str
    yes_when: str
    not_enough: str
    not_applicable_when: str
    notes: str
    trial: str = ""


class AxisOut(Schema):
    id: str = Field(alias="key")
    title: str
    question: str
    weight: int


class QuestionOut(Schema):
    item: str = Field(alias="item.key")
    question: str
    advice: str


class MethodologyOut(Schema):
    version: VersionOut
    language: str = Field(description="Of this wording. The path may take a prefix, such as /ko.")
    model_translated: bool
    text: str = Field(description="Markdown.")
    axes: list[AxisOut]
    items: list[ItemOut]
    selfcheck: list[QuestionOut]


def _versions(viewpoint: Viewpoint) -> QuerySet[Version]:
    """The versions to list. With `as_of`, those that had been received or had an evaluation by that day."""
    versions = viewpoint.versions()
    if viewpoint.as_of is not None:
        used = Q(pk__in=viewpoint.evaluations().values("version"))
        versions = versions.filter(used | Q(entry__at__date__lte=viewpoint.as_of))
    return versions


@router.get(
    "/methodologies", response=responses(Page[VersionOut]), summary="Published versions, oldest first"
)
def methodologies(request: HttpRequest, state: Query[State], paging: Query[Paging]) -> dict[str, Any]:
    return paging.of(request, _versions(state.reading().viewpoint))


@router.get("/methodologies/{version}", response=responses(MethodologyOut), summary="One version, whole")
def methodology(request: HttpRequest, version: str, state: Query[State]) -> dict[str, Any]:
    found = _versions(state.reading().viewpoint).filter(label=version).first()
    if found is None:
        raise Http404("No such version is published.")
    checklist = checklist_of(found)
    return {
        "version": found,
        "language": checklist.language,
        "model_translated": bool(checklist.translation and checklist.translation.model_translated),
        "text": checklist.text,
        "axes": list(checklist.axes.values()),
        "items": list(checklist.items.values()),
        "selfcheck": checklist.questions(),
    }
