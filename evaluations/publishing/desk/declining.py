"""Declining many challenges or nominations with one reason, from their list."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from desk.forms import ReasonForm
from desk.pages import done, form_page
from desk.rights import actor_of
from ledger.writing import action


def decline_many(
    request: HttpRequest,
    waiting: QuerySet[Any],
    decline: Callable[..., object],
    form_class: type[ReasonForm],
    *,
    title: StrOrPromise,
    told: StrOrPromise,
) -> HttpResponse:
    """Declines all or none. `decline` takes a row, and the `actor` and `reason`."""
    rows = list(waiting)

    @action()
    def perform(form: ReasonForm) -> HttpResponse:
        for row in rows:
            decline(row, actor=actor_of(request), **form.cleaned_data)
        return done(request, told % {"count": len(rows)}, request.get_full_path())

    form = form_class(request.POST if "reason" in request.POST else None)
    return form_page(
        request, form, perform, title, "publishing/decline_many.html", rows=rows, under=waiting.model
    )
