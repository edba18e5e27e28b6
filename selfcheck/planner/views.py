from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evaluations.outcomes.asking.model import NEARLY_AS_GOOD
from selfcheck.planner.exhibits import exhibits
from selfcheck.planner.forms import PlannerForm


@require_safe
def planner(request: HttpRequest) -> HttpResponse:
    """Shows the planner. htmx gets the whole page too, and picks the parts that change."""
    form = PlannerForm(request.GET)
    plan = form.plan()
    context = {
        "form": form,
        "plan": plan,
        "exhibits": exhibits(plan) if plan else [],
        "nearly_as_good": NEARLY_AS_GOOD,
    }
    return render(request, "selfcheck/planner.html", context)
