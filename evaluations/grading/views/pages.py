"""What the desk's pages share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from evaluations.models import Evaluation
from ledger.desk import desk_page
from ledger.errors import Refused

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
        try:
            return perform(form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return desk_page(request, "grading/form.html", title, form=form, **context)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def find_evaluation(evaluation_id: int) -> Evaluation:
    return get_object_or_404(Evaluation.objects.select_related("agent", "version"), pk=evaluation_id)


def to_overview(evaluation: Evaluation) -> HttpResponse:
    return redirect("admin:evaluations_evaluation_change", evaluation.pk)
