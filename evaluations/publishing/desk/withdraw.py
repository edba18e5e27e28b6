"""Withdrawing a whole evaluation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from desk.forms import posted, refusal_shown_on
from desk.pages import desk_page, done, locked_when_posted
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
        return done(request, _("%(evaluation)s is withdrawn.") % {"evaluation": evaluation})

    others = counting.exclude(pk=evaluation.pk)
    newest = NOW.versions().filter(evaluations__in=others).last()
    siblings = others.filter(agent=evaluation.agent, version=evaluation.version)
    return desk_page(
        request,
        "publishing/withdraw.html",
        _("Withdraw %(evaluation)s") % {"evaluation": evaluation},
        evaluation=evaluation,
        form=form,
        successor=latest_first(siblings).first(),
        returns_to=newest if newest and (newest.entry_id or 0) < (evaluation.version.entry_id or 0) else None,
    )
