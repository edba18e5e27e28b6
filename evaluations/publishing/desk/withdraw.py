"""Withdrawing a whole evaluation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from desk.forms import posted
from desk.pages import done, form_page, locked_when_posted
from desk.rights import actor_of
from evaluations.latest import latest_first
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.desk.forms import DatedReasonForm
from evaluations.viewpoint import NOW


@locked_when_posted
def withdraw(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    """Shows the effect on the ranking, and withdraws. A second click changes nothing."""
    evaluation = get_object_or_404(NOW.evaluations(), pk=evaluation_id)
    counting, message = NOW.not_withdrawn(), _("%(evaluation)s is withdrawn.") % {"evaluation": evaluation}
    if not counting.contains(evaluation):
        return done(request, message)

    def perform(form: DatedReasonForm) -> HttpResponse:
        withdraw_evaluation(actor=actor_of(request), evaluation=evaluation, **form.cleaned_data)
        return done(request, message)

    others = counting.exclude(pk=evaluation.pk)
    newest = NOW.versions().filter(evaluations__in=others).last()
    siblings = others.filter(agent=evaluation.agent, version=evaluation.version)
    return form_page(
        request,
        DatedReasonForm(posted(request)),
        perform,
        _("Withdraw %(evaluation)s") % {"evaluation": evaluation},
        "publishing/withdraw.html",
        evaluation=evaluation,
        successor=latest_first(siblings).first(),
        returns_to=newest if newest and (newest.entry_id or 0) < (evaluation.version.entry_id or 0) else None,
    )
