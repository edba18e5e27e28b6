"""The maker's private link: an editor makes and revokes it, and the maker replies through it."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import DeskForm, posted, refusal_shown_on
from desk.once import shown_once
from desk.pages import desk_page, form_page, locked_when_posted
from desk.private_links import private_page
from desk.rights import actor_of
from evaluations.grading.forms import InvitationForm, ReplyForm
from evaluations.grading.replies import (
    WHOLE_DRAFT,
    invitation_for,
    invite_maker,
    replies_to,
    revoke_link,
    submit_reply,
)
from evaluations.grading.views.pages import find_evaluation, to_overview
from evaluations.models import Evaluation
from methodology.checklist import checklist_of


def _fingerprint(evaluation: Evaluation) -> Fingerprint:
    """Of the link that a new one would replace, or that would be revoked."""
    latest = evaluation.invitations.last()
    return Fingerprint([Fact(_("The maker has been given a new link."), detail=latest and latest.pk)])


@locked_when_posted
def invite(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)

    def perform(form: InvitationForm) -> HttpResponse:
        key = invite_maker(actor=actor_of(request), evaluation=evaluation, days=form.cleaned_data["days"])
        # Shown in this response alone: a redirect would have to store the key somewhere.
        page = desk_page(
            request,
            "grading/link.html",
            _("The maker’s private link"),
            evaluation=evaluation,
            invitation=invitation_for(key),
            link=request.build_absolute_uri(reverse("maker_reply", query={"key": key})),
        )
        return shown_once(page)

    return form_page(
        request,
        InvitationForm(posted(request)),
        perform,
        _("Ask the maker to reply"),
        fingerprint=_fingerprint(evaluation),
        evaluation=evaluation,
        lede=_("You get a private link to send them. It shows the draft, and replaces any earlier link."),
        button=_("Make the link"),
    )


@locked_when_posted
def revoke(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = find_evaluation(evaluation_id)

    def perform(form: DeskForm) -> HttpResponse:
        revoke_link(actor=actor_of(request), evaluation=evaluation)
        messages.success(request, _("The maker’s link no longer works."))
        return to_overview(evaluation)

    return form_page(
        request,
        DeskForm(posted(request)),
        perform,
        _("Revoke the maker’s link"),
        fingerprint=_fingerprint(evaluation),
        evaluation=evaluation,
        lede=_("The link stops working at once. What the maker has already said stays."),
        button=_("Revoke"),
        is_final=True,
    )


def _unavailable(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    """Says that the link cannot be used now, and shows anything typed so that it is not lost."""
    typed = [text for name, text in request.POST.items() if name.startswith("reply-") and text]
    context = {"typed": typed, "being_revised": status == HTTPStatus.CONFLICT}
    return render(request, "grading/reply_closed.html", context, status=status)


@private_page
def reply(request: HttpRequest) -> HttpResponse:
    """The maker's page. Its key is in the query, since Django logs the path of every failed request."""
    key = request.GET.get("key", "")
    invitation = invitation_for(key)
    if invitation is None or not invitation.is_open:
        return _unavailable(request, HTTPStatus.GONE if invitation else HTTPStatus.NOT_FOUND)
    evaluation = invitation.evaluation
    answers = {answer.item_id: answer for answer in evaluation.answers.all()}
    if not answers:
        return _unavailable(request, HTTPStatus.CONFLICT)

    checklist = checklist_of(evaluation.version)
    labels = {WHOLE_DRAFT: _("Your reply to the evaluation as a whole")} | {
        item.key: _("Your reply on “%(item)s”") % {"item": item.title} for item in checklist.items.values()
    }
    said = {about: reply.text for about, reply in replies_to(evaluation).items()}
    form = ReplyForm(posted(request), labels=labels, initial=said)
    if form.is_valid():
        with refusal_shown_on(form):
            submit_reply(key=key, texts=form.changes())
            return redirect(reverse("maker_reply", query={"key": key, "sent": 1}))
    context = {
        "invitation": invitation,
        "evaluation": evaluation,
        "language": checklist.language,
        "form": form,
        "statement": form[WHOLE_DRAFT],
        "sections": [
            (axis, [(item, answers[item.pk], form[item.key]) for item in items])
            for axis, items in checklist.sections
        ],
    }
    return render(request, "grading/reply.html", context)
