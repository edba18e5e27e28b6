"""What the pages about one evaluation share."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from evaluations.models import Evaluation
from ledger.moved import moved_names

moved_names(__name__, form_page="desk.pages:form_page", SomeForm="desk.pages:SomeForm")


def find_evaluation(evaluation_id: int) -> Evaluation:
    return get_object_or_404(Evaluation.objects.select_related("agent", "version"), pk=evaluation_id)


def to_overview(evaluation: Evaluation) -> HttpResponse:
    return redirect("admin:evaluations_evaluation_change", evaluation.pk)
