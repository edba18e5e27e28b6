"""One row of the inbox."""

import datetime
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone

from desk.navigation import Link
from methodology.models import Item


@dataclass(frozen=True)
class Waiting:
    # The same for as long as the thing waits, so that a digest can tell what is new. It holds no text.
    key: str
    since: datetime.datetime
    kind: str
    title: str
    step: Link
    # The thing's own page, if the step leads elsewhere.
    page: str = ""
    item: Item | None = None
    detail: str = ""
    # A button that takes the row off the list.
    dismiss: Link | None = None
    # A draft that can be published together with others.
    ready_draft: int | None = None
    # The draft that it is about, which is then not listed as in progress.
    draft: int | None = None


def link(label: str, route: str, *args: object, **query: object) -> Link:
    return Link(label, reverse(route, args=args, query=query))


def start_of(date: datetime.date) -> datetime.datetime:
    return datetime.datetime.combine(date, datetime.time(), timezone.get_current_timezone())
