"""The grader's pages: grade, autosave and submit."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.forms import refusal_told
from desk.pages import desk_page, done, locked_when_posted
from desk.rights import actor_of
from evaluations.grading.checks import Stale, own_assignment, save_check, submit_checks
from evaluations.grading.drafting import Draft
from evaluations.grading.forms import typed_answer
from evaluations.grading.inheriting import bare_answers
from evaluations.grading.models import Assignment
from evaluations.grading.precedents import precedents_for
from evaluations.grading.worksheet import worksheet_of
from ledger.errors import Refused
from methodology.models import Item


@dataclass(frozen=True)
class Unsaved:
    typed: dict[str, Any]
    seen: str
    refusal: Refused


def _save_changed(request: HttpRequest, assignment: Assignment) -> dict[str, Unsaved]:
    """Saves the changed items of a whole form, sent without JavaScript. Returns those that were refused."""
    unsaved = {}
    for item in assignment.evaluation.version.item_set.all():
        prefix = f"item{item.pk}"
        seen = request.POST.get(f"{prefix}-replace") or request.POST.get(f"{prefix}-seen")
        if seen is None:
            continue
        typed = typed_answer(request.POST, prefix)
        try:
            draft = Draft.checked(typed)
            if draft.fingerprint != seen:
                save_check(actor=actor_of(request), assignment=assignment, item=item, draft=draft, seen=seen)
        except Refused as refusal:
            unsaved[item.key] = Unsaved(typed, request.POST.get(f"{prefix}-seen", ""), refusal)
    return unsaved


def grade(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_assignment(actor_of(request), assignment_id)
    evaluation = assignment.evaluation
    unsaved = {}
    if request.method == "POST":
        unsaved = _save_changed(request, assignment)
        if not unsaved and "review" in request.POST:
            return redirect("desk_submit", assignment.pk)
        if not unsaved:
            return done(request, _("Your answers are saved."), assignment)
    elif not assignment.is_open:
        return redirect("desk_submit", assignment.pk)

    worksheet = worksheet_of(assignment)
    precedents = precedents_for(evaluation)
    sections = [
        (axis, [(row, precedents.get(row.item.key), unsaved.get(row.item.key)) for row in rows])
        for axis, rows in worksheet.sections
    ]
    return desk_page(
        request,
        "grading/grade.html",
        _("Grade %(evaluation)s") % {"evaluation": evaluation},
        assignment=assignment,
        evaluation=evaluation,
        worksheet=worksheet,
        sections=sections,
        unsaved=unsaved,
    )


def _state(draft: Draft, item: Item, assignment: Assignment) -> dict[str, Any]:
    problem = draft.problem(item, excused=bare_answers([assignment])[assignment.pk].get(item.pk, ""))
    return {"answer": draft.model_dump(), "seen": draft.fingerprint, "problem": problem}


def autosave(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """Saves one item. A GET gives a fresh CSRF token, which a page needs after a new sign-in."""
    assignment = own_assignment(actor_of(request), assignment_id)
    if request.method != "POST":
        return JsonResponse({"token": get_token(request)})
    item = get_object_or_404(assignment.evaluation.version.item_set, key=request.POST.get("item"))
    prefix = f"item{item.pk}"
    try:
        draft = Draft.checked(typed_answer(request.POST, prefix))
        seen = request.POST.get(f"{prefix}-seen", "")
        save_check(actor=actor_of(request), assignment=assignment, item=item, draft=draft, seen=seen)
    except Stale as stale:
        return JsonResponse(_state(stale.newer, item, assignment), status=HTTPStatus.CONFLICT)
    except Refused as refusal:
        return JsonResponse({"problem": str(refusal)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return JsonResponse(_state(draft, item, assignment))


@locked_when_posted
def submit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """Shows the saved answers and submits them. Afterwards it shows what was submitted."""
    assignment = own_assignment(actor_of(request), assignment_id)
    worksheet = worksheet_of(assignment)
    if request.method == "POST" and not assignment.submitted:
        with refusal_told(request):
            worksheet.fingerprint.require(request.POST.get("seen", ""))
            submit_checks(actor=actor_of(request), assignment=assignment)
            return done(request, _("Your answers are submitted, and sealed until publication."))
        return redirect("desk_submit", assignment.pk)
    return desk_page(
        request,
        "grading/submit.html",
        _("Your answers for %(evaluation)s") % {"evaluation": assignment.evaluation},
        assignment=assignment,
        evaluation=assignment.evaluation,
        worksheet=worksheet,
    )
