"""Who may open which desk page. Rights follow from the Grader and Editor groups alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from ledger.actors import Actor, actor_for

View = Callable[..., HttpResponse]


def actor_of(request: HttpRequest) -> Actor:
    """Worked out once per request: the admin asks about every model on every page."""
    if "actor" not in request.__dict__:
        request.__dict__["actor"] = actor_for(request.user)
    actor: Actor = request.__dict__["actor"]
    return actor


def _staff_view(view: View, allowed: Callable[[Actor], bool]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not allowed(actor_of(request)):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return admin.site.admin_view(guarded)


def editor_view(view: View) -> View:
    return _staff_view(view, lambda actor: actor.is_editor)


def grader_view(view: View) -> View:
    return _staff_view(view, lambda actor: actor.is_grader)
