"""Correcting a published evaluation: choose the items, edit them, see the scores, publish."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import posted, refusal_shown_on
from desk.pages import desk_page, locked_when_posted
from desk.rights import actor_of
from evaluations.models import Answer, Evaluation
from evaluations.publishing.actions import CorrectionPlan, correct_evaluation, plan_correction
from evaluations.publishing.challenges import uphold_challenge, waiting_challenges
from evaluations.publishing.desk.forms import ChangeForm, DatedReasonForm
from evaluations.publishing.inheritance import open_flags
from evaluations.publishing.models import Challenge
from evaluations.rules import clock_warning
from evaluations.viewpoint import NOW
from ledger.writing import action
from methodology.profile import today

# More would pass Django's limit on the fields of one request.
MAX_ITEMS = 150


class CorrectionDraft:
    """The page's forms, filled in from what was typed, an accepted challenge or a corrected source."""

    def __init__(self, request: HttpRequest, evaluation: Evaluation, answers: Iterable[Answer]) -> None:
        self.request, self.evaluation = request, evaluation
        keys = request.GET.getlist("items")
        self.challenges = list(
            waiting_challenges()
            .filter(answer__evaluation=evaluation, answer__item__key__in=keys)
            .select_related("answer__item")
        )
        ticked = (request.POST or request.GET).getlist("upholds")
        self.upheld = [challenge for challenge in self.challenges if str(challenge.pk) in ticked]
        # Read before the answers, so that a correction between the two makes this form stale.
        self.latest = evaluation.scores.latest("entry")

        drafts, reason = self._suggestions(keys)
        data = posted(request)
        self.form = DatedReasonForm(data, initial={"reason": reason})
        self.items = [
            ChangeForm(data, old, drafts.get(old.item.key, {}), old.item.allows_na)
            for old in answers
            if old.item.key in keys
        ]

    def _suggestions(self, keys: list[str]) -> tuple[dict[str, dict[str, Any]], str]:
        drafts, reason = {}, ""
        for flag in open_flags():
            source = flag.corrected
            if flag.heir.evaluation == self.evaluation and source.item.key in keys and source.correction:
                drafts[source.item.key] = {
                    "answer": source.value,
                    "note": source.note,
                    "evidence": source.evidence,
                }
                reason = source.correction.reason
        return drafts | {
            challenge.answer.item.key: _asked_for(challenge) for challenge in self.upheld
        }, reason

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in (self.form, *self.items))

    @property
    def is_stale(self) -> bool:
        return self.form.is_bound and self.request.POST.get("based_on") != str(self.latest.entry_id)

    @property
    def is_repeat(self) -> bool:
        """Whether this is a second click: the correction in force is the one that was posted."""
        newest = self.latest.correction
        return (
            self.is_stale
            and newest is not None
            and newest.reason == self.form.cleaned_data["reason"]
            and all(form.says_the_same() for form in self.items)
        )

    def fingerprint(self) -> Fingerprint:
        """Of the preview: the correction that it follows, and what was typed."""
        newest = self.latest.correction
        return Fingerprint(
            [
                Fact(_("The latest correction"), newest.reason if newest else "", self.latest.entry_id),
                *(Fact(form.old.item.title, _("edited"), form.cleaned_data) for form in self.items),
                Fact(_("Reason"), self.form.cleaned_data["reason"]),
                Fact(_("Date"), self.form.cleaned_data["date"] or today()),
            ]
        )

    def plan(self) -> CorrectionPlan:
        changes = [form.change() for form in self.items]
        return plan_correction(self.evaluation, changes, self.form.cleaned_data["date"])

    @action()
    def publish(self) -> None:
        actor, changes = actor_of(self.request), [form.change() for form in self.items]
        correct_evaluation(actor=actor, evaluation=self.evaluation, changes=changes, **self.form.cleaned_data)
        for challenge in self.upheld:
            uphold_challenge(actor=actor, challenge=challenge)


def _asked_for(challenge: Challenge) -> dict[str, Any]:
    """The reader's answer and links. Their words stay private, so the editor writes the note."""
    if challenge.proposed:
        return {"answer": challenge.proposed, "note": "", "evidence": challenge.links}
    return {"evidence": challenge.answer.evidence + challenge.links}


def _effect(plan: CorrectionPlan, answers: Iterable[Answer]) -> dict[str, Any]:
    assert plan.score.previous is not None
    old, new = plan.score.previous.result, plan.score.result
    axes = {answer.item.axis.key: answer.item.axis.title for answer in answers}
    scores = [(title, old.axes[key].score, new.axes[key].score) for key, title in axes.items()]
    return {
        "date": plan.score.date,
        "scores": [row for row in scores if row[1] != row[2]] + [(_("Overall"), old.overall, new.overall)],
        "answers": [(plan.before[key], answer) for key, answer in plan.after.items()],
    }


def _done(request: HttpRequest, evaluation: Evaluation) -> HttpResponse:
    messages.success(
        request, _("The correction to %(evaluation)s is published.") % {"evaluation": evaluation}
    )
    if any(flag.corrected.evaluation == evaluation for flag in open_flags()):
        messages.warning(request, _("A later evaluation inherited what you corrected. It is flagged below."))
    return redirect("admin:index")


@locked_when_posted
def correct(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    """Previews a correction, and publishes it only if it is still as previewed."""
    evaluation = get_object_or_404(NOW.evaluations(), pk=evaluation_id)
    in_force = NOW.answers().filter(evaluation=evaluation).select_related("item__axis")
    answers = in_force.order_by(*Answer.CHECKLIST_ORDER)
    title = _("Correct %(evaluation)s") % {"evaluation": evaluation}
    draft = CorrectionDraft(request, evaluation, answers)
    if too_many := len(draft.items) > MAX_ITEMS:
        messages.error(
            request, _("One correction can change at most %(count)d items.") % {"count": MAX_ITEMS}
        )
    if too_many or not draft.items:
        return desk_page(
            request, "publishing/choose_items.html", title, evaluation=evaluation, answers=answers
        )

    effect = None
    if draft.is_valid():
        if draft.is_repeat:
            return _done(request, evaluation)
        with refusal_shown_on(draft.form):
            effect = _effect(draft.plan(), answers)
            if "publish" in request.POST:
                draft.fingerprint().require(request.POST["publish"])
                draft.publish()
                return _done(request, evaluation)
            if warning := clock_warning(effect["date"]):
                messages.warning(request, warning)
    return desk_page(
        request, "publishing/correct.html", title, evaluation=evaluation, draft=draft, effect=effect
    )
