"""Gives a form back to its sender when it cannot reach its action, so that no typing is lost."""

import re
from collections.abc import Collection
from http import HTTPStatus
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views import csrf

from desk.once import Handler, is_desk_form

FRESH_FIELDS = ("csrfmiddlewaretoken", "once")
# Whole names, since other fields are named after items, whose ids may hold the word too.
PASSWORD_FIELD = re.compile(r"(old_|new_)?password[12]?")


def keep_typing(get_response: Handler) -> Handler:
    """Middleware. It takes the place of a 404 or a redirect to the sign-in, which would drop the typing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.NOT_FOUND:
            return too_late(request, HTTPStatus.NOT_FOUND) or response
        target = urlsplit(response.get("Location", ""))
        if not (target.query and target.path in (reverse("admin:login"), reverse("second_factor"))):
            return response
        if "HX-Request" in request.headers:
            return render(request, "desk/signed_out.html")
        return _given_back(request, signed_out=True) or response

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A new sign-in, in any tab, makes the token of every open form invalid."""
    return _given_back(request, signed_out=False) or csrf.csrf_failure(request, reason)


def too_late(request: HttpRequest, status: HTTPStatus = HTTPStatus.CONFLICT) -> HttpResponse | None:
    """Shows the typing of a form whose subject has closed or gone. Any other request gets None."""
    if not _is_ours(request):
        return None
    return page_with_typing(request, "desk/too_late.html", status)


def _given_back(request: HttpRequest, *, signed_out: bool) -> HttpResponse | None:
    """A page that can send the form again. Another site's form gets none: one click would forge it."""
    if not _is_ours(request):
        return None
    return page_with_typing(request, "desk/unsent.html", HTTPStatus.FORBIDDEN, signed_out=signed_out)


def _is_ours(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin")
    return (
        origin is not None and origin == f"{request.scheme}://{request.get_host()}" and is_desk_form(request)
    )


def page_with_typing(
    request: HttpRequest,
    template: str,
    status: HTTPStatus,
    fresh: Collection[str] = FRESH_FIELDS,
    **context: object,
) -> HttpResponse:
    """`fresh` names the fields that the page fills in anew."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in fresh and not PASSWORD_FIELD.fullmatch(name)
    ]
    texts = [value for _name, value in fields if len(value.split()) > 1]
    files = {name: [file.name for file in request.FILES.getlist(name)] for name in request.FILES}
    context |= {"fields": fields, "texts": texts, "files": files.items()}
    response = render(request, template, context, status=status)
    add_never_cache_headers(response)
    return response
