"""What the desk's pages share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from evaluations.models import Evaluation
from ledger.desk import desk_page
from methodology.forms import refusal_shown_on

SomeForm = TypeVar("SomeForm", bound=Form)


def form_page(
    request: HttpRequest,
    form: SomeForm,
    perform: Callable[[SomeForm], HttpResponse],
    title: str,
    **context: Any,
) -> HttpResponse:
    """A refusal is shown on the form, with what was typed."""
    if form.is_valid():
        with refusal_shown_on(form):
            return perform(form)
    return desk_page(request, "grading/form.html", title, form=form, **context)


def find_evaluation(evaluation_id: int) -> Evaluation:
    return get_object_or_404(Evaluation.objects.select_related("agent", "version"), pk=evaluation_id)


def to_overview(evaluation: Evaluation) -> HttpResponse:
    return redirect("admin:evaluations_evaluation_change", evaluation.pk)
