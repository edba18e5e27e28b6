"""Withdrawing a whole evaluation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.forms import posted, refusal_shown_on
from desk.pages import desk_page, locked_when_posted
from desk.rights import actor_of
from evaluations.latest import latest_first
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.desk.forms import DatedReasonForm
from evaluations.viewpoint import NOW


@locked_when_posted
def withdraw(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    """Shows the effect on the ranking, and withdraws. A second click changes nothing."""
    evaluation = get_object_or_404(NOW.evaluations(), pk=evaluation_id)
    form = DatedReasonForm(posted(request))
    counting = NOW.not_withdrawn()
    if form.is_valid() and counting.contains(evaluation):
        with refusal_shown_on(form):
            withdraw_evaluation(actor=actor_of(request), evaluation=evaluation, **form.cleaned_data)
    if not counting.contains(evaluation):
        messages.success(request, _("%(evaluation)s is withdrawn.") % {"evaluation": evaluation})
        return redirect("admin:index")

    others = counting.exclude(pk=evaluation.pk)
    last_on_front = others.order_by("version__entry").last()
    moves_front_page = (
        last_on_front and not others.filter(version__entry__gte=evaluation.version.entry_id)[:1]
    )
    siblings = others.filter(agent=evaluation.agent, version=evaluation.version)
    return desk_page(
        request,
        "publishing/withdraw.html",
        _("Withdraw %(evaluation)s") % {"evaluation": evaluation},
        evaluation=evaluation,
        form=form,
        successor=latest_first(siblings).first(),
        returns_to=last_on_front.version if last_on_front and moves_front_page else None,
    )
