"""Answering a request for a desk page."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from desk.fingerprints import Fingerprint
from desk.forms import refusal_shown_on
from desk.navigation import trail_to
from desk.rights import View
from ledger.writing import action

SomeForm = TypeVar("SomeForm", bound=BaseForm)


def desk_page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    """Renders a template that extends `desk/base.html`.

    The page stands in the section of the first model or row in `context` that has one. Pass `under=Model` if
    the page is about no row.
    """
    trail = trail_to(request, context.values())
    above = [link for link in trail if link.url != request.path and str(link.label) != str(title)]
    frame = {"title": title, "section": trail[:1], "trail": above}
    return render(request, template, admin.site.each_context(request) | frame | context)


def done(request: HttpRequest, message: StrOrPromise, to: Any = "admin:index", *args: Any) -> HttpResponse:
    """Ends a POST that worked. It redirects, by default to the desk, and shows the message there."""
    messages.success(request, message)
    return redirect(to, *args)


def unchanged(request: HttpRequest, to: Any = "admin:index", *args: Any) -> HttpResponse:
    """Ends a POST that asked for what was already so."""
    messages.info(request, _("Nothing was changed."))
    return redirect(to, *args)


def form_page(
    request: HttpRequest,
    form: SomeForm,
    perform: Callable[[SomeForm], HttpResponse],
    title: object,
    template: str = "desk/form.html",
    *,
    fingerprint: Fingerprint | None = None,
    **context: Any,
) -> HttpResponse:
    """Shows a form, and calls `perform` once it is valid. A refusal is shown with what was typed.

    With a `fingerprint`, it acts only if that is the one which the page showed.
    """
    with refusal_shown_on(form):
        if fingerprint and form.is_bound:
            fingerprint.require(request.POST.get("fingerprint"))
        if form.is_valid():
            return perform(form)
    return desk_page(request, template, title, form=form, fingerprint=fingerprint, **context)


def locked_when_posted(view: View) -> View:
    """Runs a POST under the write lock, so that what the view reads still holds when it acts."""

    @wraps(view)
    def locked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with action() if request.method == "POST" else nullcontext():
            return view(request, *args, **kwargs)

    return locked
