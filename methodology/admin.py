from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from desk.navigation import DeskList
from methodology.models import Profile, Version


@admin.register(Version)
class VersionAdmin(DeskList):
    row_page, add_page = "desk_version", "desk_new_version"
    list_display = ["label", "name", "published"]
    list_select_related = ["entry"]
    ordering = ["-pk"]

    @admin.display(description=_("Published"), ordering="entry")
    def published(self, version: Version) -> object:
        return version.entry.at if version.entry else _("Draft")


@admin.register(Profile)
class ProfileAdmin(DeskList):
    """Puts the index settings in the menu. It has no list, since only the newest row is in force."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("desk_settings")

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.changelist_view(request)
