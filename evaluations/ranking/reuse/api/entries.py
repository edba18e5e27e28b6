import json
from typing import Any, Literal

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Field, Query, Router, Schema

from evaluations.api_parameters import Page, Paging, State, responses
from evaluations.viewpoint import Viewpoint
from ledger.models import Entry
from ledger.reading import log_size

router = Router(tags=["Ledger"])


class EntryOut(Schema):
    seq: int
    leaf: dict[str, Any] = Field(
        description="Parsed, for reading. To verify, take the exact bytes from /log/."
    )
    body: dict[str, Any] | None
    withheld: Literal["sealed", "redacted", "missing"] | None = Field(description="Why there is no body.")


class OfKind(State):
    kind: str | None = Field(None, description="Only entries of this kind, such as `correction.published`.")


def _entries(viewpoint: Viewpoint) -> QuerySet[Any]:
    """The entries to list. Most have no stated date, so `as_of` goes by the day each was received."""
    size = log_size() if viewpoint.size is None else viewpoint.size
    entries = Entry.objects.filter(seq__lt=size).with_withholding(size).order_by("seq")
    if viewpoint.as_of is not None:
        entries = entries.filter(at__date__lte=viewpoint.as_of)
    return entries.values_list("seq", "leaf", "body__content", "is_sealed", "redacted_by")


def _document(
    seq: int, leaf: bytes, body: bytes | None, is_sealed: bool, redacted_by: int | None
) -> dict[str, Any]:
    withheld = (
        "redacted" if redacted_by is not None else "sealed" if is_sealed else None if body else "missing"
    )
    shown = json.loads(bytes(body)) if body and not withheld else None
    return {"seq": seq, "leaf": json.loads(bytes(leaf)), "body": shown, "withheld": withheld}


@router.get("/ledger", response=responses(Page[EntryOut]), summary="Entries, oldest first")
def entries(request: HttpRequest, query: Query[OfKind], paging: Query[Paging]) -> dict[str, Any]:
    rows = _entries(query.reading().viewpoint)
    page = paging.of(request, rows.filter(kind=query.kind) if query.kind else rows)
    return {**page, "items": [_document(*row) for row in page["items"]]}


@router.get("/ledger/{seq}", response=responses(EntryOut), summary="One entry")
def entry(request: HttpRequest, seq: int, state: Query[State]) -> dict[str, Any]:
    row = _entries(state.reading().viewpoint).filter(seq=seq).first()
    if row is None:
        raise Http404("The ledger has no such entry.")
    return _document(*row)
