"""Pages for readers and makers. They have no account, so a private link identifies them."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from desk.fingerprints import Fact, Fingerprint
from desk.forms import posted, refusal_shown_on
from desk.private_links import digest_of, private_page
from evaluations.publishing.challenges import challenged, is_withdrawn, receive_challenge
from evaluations.publishing.forms import ChallengeForm, StatementForm
from evaluations.publishing.models import Challenge, StatementLink
from evaluations.publishing.readers import reader_form_page
from evaluations.publishing.statements import submit_statement, waiting_statements
from evaluations.viewpoint import NOW


@never_cache
def challenge(request: HttpRequest, evaluation_id: int, item_key: str) -> HttpResponse:
    answers = NOW.answers().select_related("item", "evaluation__agent", "evaluation__version")
    answer = get_object_or_404(answers, evaluation__pk=evaluation_id, item__key=item_key)
    form = ChallengeForm(posted(request), answer)
    fingerprint = Fingerprint([Fact(_("Answer"), f"{answer.get_value_display()}. {answer.note}", answer.pk)])
    return reader_form_page(
        request,
        form,
        partial(receive_challenge, answer=answer, language=get_language()),
        "publishing/challenge.html",
        "challenge_status",
        fingerprint=fingerprint,
        withdrawn=is_withdrawn(answer),
        **challenged(answer),
    )


@private_page
def challenge_status(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Challenge, token_digest=digest_of(token))
    context = {**challenged(found.answer), "challenge": found, "private_url": request.build_absolute_uri()}
    return render(request, "publishing/challenge_status.html", context)


@private_page
def statement(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(StatementLink, token_digest=digest_of(token))
    waiting = waiting_statements().filter(link=link).values("text", "signed", "language").first()
    initial = dict(waiting or {"signed": link.evaluation.agent.maker, "language": get_language()})
    form = StatementForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            submit_statement(link=link, **form.cleaned_data)
            return redirect("statement", token)
    context = {
        "link": link,
        "evaluation": link.evaluation,
        "form": form,
        "waiting": waiting,
        "statements": link.statements.order_by("-pk"),
    }
    return render(request, "publishing/statement.html", context, status=200 if link.is_open else 410)
