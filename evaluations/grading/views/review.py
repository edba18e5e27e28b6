"""An editor's view of a draft: where it stands, its disagreements, its answers and rulings on them."""

from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.pages import desk_page, done, locked_when_posted
from desk.rights import View, actor_of
from desk.unsent import too_late
from evaluations.grading.agreement import agreement_of
from evaluations.grading.drafting import Draft
from evaluations.grading.forms import typed_answer
from evaluations.grading.inheriting import answers_by_key, missed_correction
from evaluations.grading.models import Reply
from evaluations.grading.precedents import precedents_for
from evaluations.grading.progress import Stage, progress_of, staged_evaluations
from evaluations.grading.replies import WHOLE_DRAFT, replies_to
from evaluations.grading.settling import Case, cases_of, is_blind, rule
from evaluations.grading.views.pages import find_evaluation, to_overview
from evaluations.models import Answer, Evaluation
from ledger.errors import Refused


@dataclass(frozen=True)
class Dossier:
    """A case, with the maker's reply and any correction to the answer that it inherited."""

    case: Case
    reply: Reply | None
    corrected: Answer | None

    @property
    def fingerprint(self) -> Fingerprint:
        """Of all that a ruling weighs, and of the ruling that it would replace."""
        case = self.case
        said = [(check.assignment.grader, check) for check in case.checks]
        others = [(_("The trial"), case.tried), (_("The ruling"), case.ruling)]
        facts = [Draft.of(answer).as_fact(who) for who, answer in [*said, *others] if answer]
        if case.ruling:
            facts.append(Fact(_("Reason"), case.ruling.reason))
        if self.reply:
            facts.append(Fact(_("The maker’s reply"), self.reply.text))
        return Fingerprint(facts)


def _dossiers(evaluation: Evaluation) -> list[Dossier]:
    cases = cases_of(evaluation)
    replies = replies_to(evaluation)
    basis = answers_by_key(evaluation.assignments.values_list("basis", flat=True).first())

    def corrected(case: Case) -> Answer | None:
        answer = case.answer(evaluation)
        if answer and answer.inherited_from_id:
            return missed_correction(answer, basis.get(case.item.key), evaluation)
        return None

    return [Dossier(case, replies.get(case.item.key), corrected(case)) for case in cases]


def overview(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = get_object_or_404(staged_evaluations(), pk=evaluation_id)
    seats = progress_of(evaluation.assignments.all())
    is_open = evaluation.is_draft and evaluation.stage != Stage.UNASSIGNED and not is_blind(evaluation)
    dossiers = _dossiers(evaluation) if is_open else []
    return desk_page(
        request,
        "grading/overview.html",
        evaluation,
        evaluation=evaluation,
        stage=Stage(evaluation.stage),
        seats=seats,
        carries_over=evaluation.answers.exclude(checked_in=None).exists(),
        grades_it=any(seat.assignment.grader == request.user for seat in seats),
        all_have_submitted=all(seat.assignment.ever_submitted for seat in seats),
        none_has_submitted=not any(seat.assignment.ever_submitted for seat in seats),
        disputed=[dossier for dossier in dossiers if dossier.case.disputed],
        undecided=[dossier for dossier in dossiers if not dossier.case.outcome],
        corrected=[dossier for dossier in dossiers if dossier.corrected],
        agreement=agreement_of(evaluation),
        invitation=evaluation.invitations.last(),
        replies=replies_to(evaluation),
    )


def _once_open(view: View) -> View:
    """Gives the view a draft and its dossiers. If they are not open, it says so, and keeps any typing."""

    @wraps(view)
    def opened(request: HttpRequest, evaluation_id: int, **kwargs: Any) -> HttpResponse:
        evaluation = find_evaluation(evaluation_id)
        if not evaluation.is_draft:
            return too_late(request) or to_overview(evaluation)
        try:
            dossiers = _dossiers(evaluation)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return too_late(request) or to_overview(evaluation)
        return view(request, evaluation, dossiers, **kwargs)

    return opened


@_once_open
def disagreements(request: HttpRequest, evaluation: Evaluation, dossiers: list[Dossier]) -> HttpResponse:
    # An item has no answer at all if only a report that has been replaced decided it.
    disputed = [dossier for dossier in dossiers if dossier.case.disputed or not dossier.case.outcome]
    precedents = precedents_for(evaluation)
    return desk_page(
        request,
        "grading/disagreements.html",
        _("Disagreements"),
        evaluation=evaluation,
        dossiers=[(dossier, precedents.get(dossier.case.item.key)) for dossier in disputed],
        undecided=sum(not dossier.case.outcome for dossier in disputed),
    )


@_once_open
def answers(request: HttpRequest, evaluation: Evaluation, dossiers: list[Dossier]) -> HttpResponse:
    statement = replies_to(evaluation).get(WHOLE_DRAFT)
    return desk_page(
        request,
        "grading/answers.html",
        _("Answers"),
        evaluation=evaluation,
        dossiers=dossiers,
        statement=statement,
    )


def _ruled_answer(request: HttpRequest, case: Case) -> dict[str, Any]:
    """A grader's or a trial's answer upheld as it is, or the editor's own."""
    if "uphold" not in request.POST:
        return typed_answer(request.POST, "ruling") | {"confirmed": True}
    drafts = {
        draft.fingerprint: draft for draft in map(Draft.of, [case.tried] if case.tried else case.checks)
    }
    return drafts.get(request.POST["uphold"], Draft()).model_dump()


@locked_when_posted
@_once_open
def ruling(
    request: HttpRequest, evaluation: Evaluation, dossiers: list[Dossier], item_key: str
) -> HttpResponse:
    dossier = next((dossier for dossier in dossiers if dossier.case.item.key == item_key), None)
    if dossier is None:
        raise Http404
    case = dossier.case
    shown: object = case.outcome or Draft()
    reason, error = request.POST.get("reason", ""), ""
    if request.method == "POST":
        shown = _ruled_answer(request, case)
        try:
            dossier.fingerprint.require(request.POST.get("fingerprint"))
            draft = Draft.checked(shown)
            rule(actor=actor_of(request), evaluation=evaluation, item=case.item, draft=draft, reason=reason)
        except Refused as refusal:
            error = str(refusal)
        else:
            return done(
                request,
                _("Your ruling on “%(item)s” is recorded.") % {"item": case.item.title},
                "desk_disagreements" if case.disputed else "desk_answers",
                evaluation.pk,
            )
    return desk_page(
        request,
        "grading/ruling.html",
        _("Rule on “%(item)s”") % {"item": case.item.title},
        evaluation=evaluation,
        dossier=dossier,
        shown=shown,
        reason=reason,
        error=error,
        precedents=precedents_for(evaluation).get(item_key),
    )
