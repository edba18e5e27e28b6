"""What every endpoint takes: a state of the index, and a page."""

import datetime
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema
from pydantic import field_validator

from evaluations.parameters import Reading, ReadingForm

Row = TypeVar("Row")

MAX_LIMIT = 1000
MAX_OFFSET = 2**31


class Problem(Schema):
    detail: str
    parameters: dict[str, str] = Field({}, description="Each bad parameter, with what is wrong with it.")


def responses(schema: Any) -> dict[int, Any]:
    return {200: schema, 400: Problem, 404: Problem}


class State(Schema):
    as_of: datetime.date | None = Field(None, description="The index as it stood on this date, YYYY-MM-DD.")
    size: int | None = Field(
        None, ge=0, description="The index at this size of the ledger: the same for good."
    )

    @field_validator("as_of", mode="before")
    @classmethod
    def _not_a_timestamp(cls, typed: Any) -> Any:
        return datetime.date.fromisoformat(typed) if typed else None

    def reading(self) -> Reading:
        """The state that was asked for, checked in the same way as a page's parameters."""
        return ReadingForm(self.model_dump()).reading()


class Paging(Schema):
    limit: int = Field(100, ge=1, le=MAX_LIMIT, description="Rows in a page.")
    offset: int = Field(0, ge=0, le=MAX_OFFSET, description="Rows to skip.")

    def of(self, request: HttpRequest, rows: Sequence[Any] | QuerySet[Any]) -> dict[str, Any]:
        count = rows.count() if isinstance(rows, QuerySet) else len(rows)
        end = self.offset + self.limit
        following = request.GET.copy()
        following["offset"] = str(end)
        return {
            "count": count,
            "next": request.build_absolute_uri(f"?{following.urlencode()}") if end < count else None,
            "items": list(rows[self.offset : end]),
        }


class Page(Schema, Generic[Row]):
    count: int = Field(description="Rows in all pages.")
    next: str | None = Field(description="The next page's address.")
    items: list[Row]
