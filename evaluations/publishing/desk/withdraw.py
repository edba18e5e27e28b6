"""Withdrawing a whole evaluation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import localize
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import posted
from desk.pages import done, form_page, locked_when_posted
from desk.rights import actor_of
from desk.unsent import too_late
from evaluations.latest import latest_first
from evaluations.models import Evaluation
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.desk.forms import DatedReasonForm
from evaluations.rules import clock_warning
from evaluations.viewpoint import NOW


def _effect(evaluation: Evaluation) -> tuple[str, bool]:
    """What the withdrawal would do to the ranking, and whether it would move the front page."""
    agent, version = evaluation.agent, evaluation.version
    others = NOW.not_withdrawn().exclude(pk=evaluation.pk)
    newest = NOW.versions().filter(evaluations__in=others).last()
    if newest and (newest.entry_id or 0) < (version.entry_id or 0):
        told = _(
            "This is the only evaluation under methodology %(old)s, so the front page will return to %(new)s."
        )
        return told % {"old": version.label, "new": newest.label}, True
    if successor := latest_first(others.filter(agent=agent, version=version)).first():
        told = _("The evaluation of %(date)s will count for %(agent)s.")
        return told % {"date": localize(successor.date), "agent": agent}, False
    told = _("%(agent)s will have no score under methodology %(label)s.")
    return told % {"agent": agent, "label": version.label}, False


@locked_when_posted
def withdraw(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    """Shows the effect on the ranking, and withdraws. A second click changes nothing."""
    evaluation = get_object_or_404(NOW.evaluations(), pk=evaluation_id)
    counting, message = NOW.not_withdrawn(), _("%(evaluation)s is withdrawn.") % {"evaluation": evaluation}
    if not counting.contains(evaluation):
        return too_late(request) or done(request, message)

    def perform(form: DatedReasonForm) -> HttpResponse:
        withdrawal = withdraw_evaluation(actor=actor_of(request), evaluation=evaluation, **form.cleaned_data)
        if warning := clock_warning(withdrawal.date):
            messages.warning(request, warning)
        return done(request, message)

    effect, moves_front_page = _effect(evaluation)
    return form_page(
        request,
        DatedReasonForm(posted(request)),
        perform,
        _("Withdraw %(evaluation)s") % {"evaluation": evaluation},
        "publishing/withdraw.html",
        fingerprint=Fingerprint([Fact(effect)]),
        evaluation=evaluation,
        effect=effect,
        heirs=counting.filter(answers__in=NOW.answers().filter(checked_in=evaluation)).distinct(),
        moves_front_page=moves_front_page,
    )
