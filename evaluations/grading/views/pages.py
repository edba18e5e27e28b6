"""What the pages about one evaluation share."""

from collections.abc import Callable
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import posted
from desk.pages import form_page
from desk.rights import actor_of
from evaluations.grading.models import Assignment
from evaluations.models import Evaluation
from ledger.moved import moved_names

moved_names(__name__, SomeForm="desk.pages:SomeForm")


def find_evaluation(evaluation_id: int) -> Evaluation:
    return get_object_or_404(Evaluation.objects.select_related("agent", "version"), pk=evaluation_id)


def to_overview(evaluation: Evaluation) -> HttpResponse:
    return redirect("admin:evaluations_evaluation_change", evaluation.pk)


def _fingerprint(evaluation: Evaluation) -> Fingerprint:
    """Of who grades the draft, and who has submitted."""
    seats = evaluation.assignments.select_related("grader").order_by("pk")
    return Fingerprint(
        Fact(seat.grader, _("has submitted") if seat.submitted else _("is grading")) for seat in seats
    )


def step_page(
    request: HttpRequest,
    row: Evaluation | Assignment,
    act: Callable[..., object],
    form: type[Form],
    **page: Any,
) -> HttpResponse:
    """A form that calls the action `act` on a draft or an assignment, then returns to the evaluation."""
    evaluation = row if isinstance(row, Evaluation) else row.evaluation
    subject = {"evaluation" if row is evaluation else "assignment": row}

    def perform(form: Form) -> HttpResponse:
        act(actor=actor_of(request), **subject, **form.cleaned_data)
        return to_overview(evaluation)

    return form_page(
        request,
        form(posted(request)),
        perform,
        fingerprint=_fingerprint(evaluation),
        evaluation=evaluation,
        **page,
    )
