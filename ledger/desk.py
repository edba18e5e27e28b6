"""Who may use which part of the admin. Rights follow from the Grader and Editor groups alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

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


class EditorsAdmin(admin.ModelAdmin[Any]):
    """Editors may look; nobody may add, change or delete, except through views that call actions."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return actor_of(request).is_editor

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_editor

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": str(self.opts.verbose_name_plural).capitalize()})


def desk_page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    return render(request, template, {**admin.site.each_context(request), "title": title, **context})
