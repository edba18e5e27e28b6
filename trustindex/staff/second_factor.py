"""Time-based codes after the password, with one-use recovery codes. Editors need them in production."""

import secrets
from base64 import b32encode
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import django_otp
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from desk.once import shown_once
from desk.pages import desk_page
from desk.rights import actor_of
from trustindex.staff.new_phone import enrolment

RECOVERY_CODES = 10
OPEN_PATHS = ("/admin/login/", "/admin/logout/", "/admin/second-factor/")


def _is_verified(request: HttpRequest) -> bool:
    return getattr(request.user, "otp_device", None) is not None


def _owes_code(request: HttpRequest) -> bool:
    if not request.user.is_authenticated or _is_verified(request):
        return False
    required = settings.EDITORS_NEED_SECOND_FACTOR and actor_of(request).is_editor
    return required or TOTPDevice.objects.filter(user=request.user, confirmed=True).exists()


class SecondFactorMiddleware:
    """Asks for the code before any staff page. It is middleware so that no view can forget it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if path.startswith("/admin/") and path not in OPEN_PATHS and _owes_code(request):
            return redirect(f"{reverse('second_factor')}?{urlencode({'next': request.get_full_path()})}")
        return self.get_response(request)


def forget_second_factor(user: User) -> None:
    TOTPDevice.objects.filter(user=user).delete()
    StaticDevice.objects.filter(user=user).delete()


def _new_recovery_codes(user: User) -> list[str]:
    StaticDevice.objects.filter(user=user).delete()
    device = StaticDevice.objects.create(user=user, name="recovery codes")
    codes = [b32encode(secrets.token_bytes(10)).decode().lower() for _number in range(RECOVERY_CODES)]
    for code in codes:
        device.token_set.create(token=code)
    return codes


@transaction.atomic
def _accept_code(request: HttpRequest, user: User) -> bool:
    """Checks the posted code. A device slows down after each wrong code, and takes no code twice."""
    code = "".join(request.POST.get("code", "").lower().split())
    kind = TOTPDevice if code.isdecimal() else StaticDevice
    device = kind.objects.select_for_update().filter(user=user).first()
    if not (device and code.isprintable() and device.verify_token(code)):
        return False
    device.confirmed = True
    device.save()
    request.session.cycle_key()
    django_otp.login(request, device)
    return True


def second_factor(request: HttpRequest) -> HttpResponse:
    """Sets the second factor up, asks for its code, or makes new recovery codes, as the case may be."""
    user = request.user
    assert isinstance(user, User)
    destination = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, allowed_hosts=None):
        destination = reverse("admin:index")
    device, _created = TOTPDevice.objects.get_or_create(
        user=user, defaults={"name": "app", "confirmed": False}
    )
    context: dict[str, Any] = {"destination": destination}

    if request.method == "POST":
        if _is_verified(request) and "code" in request.POST:
            # Another tab gave the code first. This one must not replace the recovery codes.
            return redirect(destination)
        if _is_verified(request):
            context["recovery_codes"] = _new_recovery_codes(user)
        elif not _accept_code(request, user):
            context["error"] = _("That code did not work. Wait a moment, then try the next one.")
        elif device.confirmed:
            return redirect(destination)
        else:
            context["recovery_codes"] = _new_recovery_codes(user)
    context["verified"] = _is_verified(request)
    if not device.confirmed and not context["verified"]:
        context |= enrolment(device)
    page = desk_page(request, "staff/second_factor.html", _("Two-step sign-in"), **context)
    return shown_once(page) if "recovery_codes" in context else page
