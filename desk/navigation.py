"""The sections of the desk. Registering an `EditorsAdmin` for a model puts it in the menu and in trails."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.text import capfirst

from desk.rights import actor_of


class EditorsAdmin(admin.ModelAdmin[Any]):
    """A section that editors may look at. It changes nothing: that is for desk pages, which call actions."""

    # The URL name of a row's page, if it is not the admin's "change".
    row_page: ClassVar[str] = ""
    # Addresses in place of the admin's. The one named `APP_MODEL_changelist` opens the section.
    own_pages: ClassVar[list[URLPattern]] = []

    def get_urls(self) -> list[URLPattern]:
        return self.own_pages or super().get_urls()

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


class DeskList(EditorsAdmin):
    """The admin's list of a model, whose rows and "Add" button lead to desk pages, given by URL name."""

    add_page: ClassVar[str] = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(self.add_page) and self.has_view_permission(request)

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if object_id is None and self.has_add_permission(request):
            return redirect(self.add_page)
        if object_id is None or not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return redirect(self.row_page, row.pk)


class Link(NamedTuple):
    label: object
    url: str


def trail_to(request: HttpRequest, things: Iterable[Any]) -> list[Link]:
    """Links to the section of the first thing that has one, and then to that thing if it is a row."""
    for thing in things:
        model = thing if isinstance(thing, type) else type(thing)
        section: object = admin.site.get_model_admin(model) if admin.site.is_registered(model) else None
        if isinstance(section, EditorsAdmin) and section.has_view_permission(request):
            name = f"admin:{section.opts.app_label}_{section.opts.model_name}"
            trail = [Link(capfirst(section.opts.verbose_name_plural), reverse(f"{name}_changelist"))]
            if thing is not model:
                trail.append(Link(thing, reverse(section.row_page or f"{name}_change", args=[thing.pk])))
            return trail
    return []
