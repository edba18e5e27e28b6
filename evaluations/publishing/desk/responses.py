"""What waits for an editor after publication: challenges, statements and inherited answers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from desk.forms import ReasonForm, posted, refusal_shown_on, refusal_told
from desk.once import shown_once
from desk.pages import desk_page, done
from desk.rights import actor_of
from evaluations.models import Answer, Correction
from evaluations.publishing import challenges, statements
from evaluations.publishing.desk.forms import StatementLinkForm
from evaluations.publishing.inheritance import let_stand
from evaluations.publishing.models import Challenge, Statement, StatementLink
from evaluations.viewpoint import NOW


def rule_on_challenge(request: HttpRequest, challenge_id: int) -> HttpResponse:
    """Accepting is a link to the correction's form, unless the mistake has been mended already."""
    challenge = get_object_or_404(Challenge, pk=challenge_id)
    actor, step = actor_of(request), request.POST.get("step")
    form = ReasonForm(request.POST if step == "decline" else None)
    if form.is_valid():
        with refusal_shown_on(form):
            challenges.decline_challenge(actor=actor, challenge=challenge, **form.cleaned_data)
            return redirect(request.path)
    if step in ("uphold", "forget"):
        act = challenges.uphold_challenge if step == "uphold" else challenges.forget_reader
        with refusal_told(request):
            act(actor=actor, challenge=challenge)
        return redirect(request.path)
    return desk_page(
        request,
        "publishing/rule_on_challenge.html",
        challenge,
        challenge=challenge,
        form=form,
        mended_by=challenges.correction_since(challenge),
        withdrawn=challenges.is_withdrawn(challenge.answer),
        **challenges.challenged(challenge.answer),
    )


def review_statement(request: HttpRequest, statement_id: int) -> HttpResponse:
    statement = Statement.objects.filter(pk=statement_id).first()
    if statement is None:
        messages.warning(
            request, _("This statement has already been dealt with, or the maker has replaced it.")
        )
        return redirect("admin:index")
    actor, step = actor_of(request), request.POST.get("step")
    form = ReasonForm(request.POST if step == "decline" else None)
    form.fields["reason"].help_text = _("Only the maker will see it.")
    if form.is_valid():
        with refusal_shown_on(form):
            statements.decline_statement(actor=actor, statement=statement, **form.cleaned_data)
            return redirect(request.path)
    if step == "approve":
        with refusal_told(request):
            statements.approve_statement(actor=actor, statement=statement)
        return redirect(request.path)
    return desk_page(
        request,
        "publishing/review_statement.html",
        _("Maker’s statement"),
        evaluation=statement.link.evaluation,
        statement=statement,
        form=form,
    )


def statement_links(request: HttpRequest, evaluation_id: int) -> HttpResponse:
    evaluation = get_object_or_404(NOW.evaluations(), pk=evaluation_id)
    form, new_url = StatementLinkForm(posted(request)), None
    if form.is_valid():
        token = statements.invite_statement(
            actor=actor_of(request), evaluation=evaluation, **form.cleaned_data
        )
        form, new_url = StatementLinkForm(), request.build_absolute_uri(reverse("statement", args=[token]))
    page = desk_page(
        request,
        "publishing/statement_links.html",
        _("Invite a statement"),
        evaluation=evaluation,
        form=form,
        new_url=new_url,
        links=evaluation.statement_links.order_by("-pk"),
    )
    return shown_once(page) if new_url else page


@require_POST
def revoke_statement_link(request: HttpRequest, link_id: int) -> HttpResponse:
    link = get_object_or_404(StatementLink, pk=link_id)
    statements.revoke_link(actor=actor_of(request), link=link)
    return redirect("desk_statement_links", link.evaluation_id)


@require_POST
def let_answer_stand(request: HttpRequest, answer_id: int, correction_id: int) -> HttpResponse:
    heir = get_object_or_404(Answer, pk=answer_id)
    correction = get_object_or_404(Correction, pk=correction_id)
    let_stand(actor=actor_of(request), heir=heir, correction=correction)
    return done(request, _("The inherited answer stands."))
