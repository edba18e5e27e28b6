"""Gives a form back to its sender when the sign-in has expired or changed, so that no typing is lost."""

from http import HTTPStatus
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views import csrf

from desk.once import Handler, is_desk_form

FRESH_FIELDS = ("csrfmiddlewaretoken", "once")


def keep_typing(get_response: Handler) -> Handler:
    """Middleware. It takes the place of a redirect to the sign-in, which would drop what was posted."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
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


def _given_back(request: HttpRequest, *, signed_out: bool) -> HttpResponse | None:
    """A page that can send the form again. Another site's form gets none: one click would forge it."""
    is_ours = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    if not (is_ours and is_desk_form(request)):
        return None
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in FRESH_FIELDS and "password" not in name
    ]
    context = {"fields": fields, "signed_out": signed_out}
    response = render(request, "desk/unsent.html", context, status=HTTPStatus.FORBIDDEN)
    add_never_cache_headers(response)
    return response
