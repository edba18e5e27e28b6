"""The reader's form, and their private link."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from desk.forms import posted
from desk.private_links import digest_of, private_page
from evaluations.nominations.actions import receive_nomination
from evaluations.nominations.forms import NominationForm
from evaluations.nominations.models import Nomination
from evaluations.publishing.readers import reader_form_page

TEMPLATE = "nominations/nominate.html"
# Well over a report's limit, so that most wrong files are refused on the form, which keeps the typing.
MAX_BODY_BYTES = 2_000_000


@never_cache
@csrf_exempt
def nominate(request: HttpRequest) -> HttpResponse:
    """The size is checked before the CSRF token, since looking for the token reads the whole body."""
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MAX_BODY_BYTES:
        return render(request, TEMPLATE, {"too_large": True}, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return _nominate(request)


@csrf_protect
def _nominate(request: HttpRequest) -> HttpResponse:
    form = NominationForm(posted(request), request.FILES or None)
    return reader_form_page(request, form, receive_nomination, TEMPLATE, "nomination_status")


@private_page
def status(request: HttpRequest, token: str) -> HttpResponse:
    nomination = get_object_or_404(Nomination, token_digest=digest_of(token))
    context = {"nomination": nomination, "private_url": request.build_absolute_uri()}
    return render(request, "nominations/status.html", context)
