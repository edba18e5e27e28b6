"""Editors manage the staff. An account is switched off, never deleted, since its handle is permanent."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from desk.fingerprints import FormFingerprint
from desk.forms import refusal_shown_on
from desk.navigation import EditorsAdmin
from desk.rights import actor_of
from ledger.actors import EDITORS, GRADERS

ROLES = {GRADERS: _("Grader"), EDITORS: _("Editor")}


def role_of(user: User) -> str:
    return (
        EDITORS if user.is_superuser or any(group.name == EDITORS for group in user.groups.all()) else GRADERS
    )


def role_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Role"),
        choices=list(ROLES.items()),
        initial=GRADERS,
        widget=forms.RadioSelect,
        help_text=_("A grader answers checks. An editor can also assign, publish, correct and add staff."),
    )


class NewStaffForm(UserCreationForm[User]):
    role = role_field()


class StaffForm(UserChangeForm[User]):
    role = role_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = role_of(self.instance)
        self.fingerprint = FormFingerprint(self)

    def clean(self) -> dict[str, Any]:
        with refusal_shown_on(self):
            self.fingerprint.require(self.data.get("fingerprint"))
        stays_editor = self.cleaned_data.get("role") == EDITORS and self.cleaned_data.get("is_active")
        others = User.objects.filter(groups__name=EDITORS, is_active=True).exclude(pk=self.instance.pk)
        if not stays_editor and not others.exists():
            raise forms.ValidationError(_("The index needs at least one active editor."))
        return super().clean() or self.cleaned_data


class StaffPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    usable_password_help_text = _("Without a password, this person cannot sign in.")  # type: ignore[assignment]


# The sections must be there before they can be taken away.
admin.autodiscover()
admin.site.unregister([User, Group, StaticDevice, TOTPDevice])


@admin.register(User)
class StaffAdmin(EditorsAdmin, UserAdmin[User]):
    form = StaffForm
    add_form = NewStaffForm
    change_password_form = StaffPasswordForm
    fieldsets = [(None, {"fields": ["username", "password", "first_name", "last_name", "role", "is_active"]})]
    add_fieldsets = ((None, {"fields": ["username", "password1", "password2", "role"]}),)
    list_display = ["username", "public_handle", "role", "is_active", "last_login"]
    list_filter = ["is_active"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """An address is asked for only if the site sends mail."""
        first, *rest = super().get_fieldsets(request, obj)[0][1]["fields"]
        return [(None, {"fields": [first, *(["email"] if settings.SENDS_MAIL else []), *rest]})]

    def get_list_display(self, request: HttpRequest) -> Any:
        return [*self.list_display, *(["email"] if settings.SENDS_MAIL else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return actor_of(request).is_editor

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_editor

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.select_related("handle").prefetch_related("groups").order_by("username")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff, obj.is_superuser = True, False
        obj.save()
        obj.groups.set([Group.objects.get_or_create(name=form.cleaned_data["role"])[0]])

    @admin.display(description=_("Role"))
    def role(self, user: User) -> str:
        return str(ROLES[role_of(user)])

    @admin.display(description=_("Public handle"))
    def public_handle(self, user: User) -> str | None:
        return user.handle.name if hasattr(user, "handle") else None
