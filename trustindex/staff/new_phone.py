"""Moving the second factor to another phone. The old one works until the new one has given a code."""

from base64 import b32encode
from typing import Any

import segno
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_otp.oath import TOTP
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from desk.forms import DeskForm, posted
from desk.pages import done, form_page
from ledger.errors import Refused


class NewPhoneForm(DeskForm):
    key = forms.RegexField(r"^[0-9a-f]{40}\Z", widget=forms.HiddenInput)
    code = forms.CharField(
        label=gettext_lazy("Code"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


def enrolment(device: TOTPDevice) -> dict[str, Any]:
    """What an authenticator app needs, as a picture and as text."""
    return {
        "qr_code": segno.make(device.config_url).svg_inline(scale=4, light="#fff", title=_("QR code")),
        "secret": b32encode(device.bin_key).decode(),
    }


def new_phone(request: HttpRequest) -> HttpResponse:
    """The middleware has asked for the old phone's code, or a recovery code, before this page."""
    devices = TOTPDevice.objects.filter(user=request.user, confirmed=True)
    if not devices.exists():
        return redirect("second_factor")
    form = NewPhoneForm(posted(request), initial={"key": default_key()})
    if form.is_bound and "key" in form.errors:
        return redirect(request.path)
    new = TOTPDevice(user=request.user, key=form["key"].value())

    def perform(form: NewPhoneForm) -> HttpResponse:
        code, clock = "".join(form.cleaned_data["code"].split()), TOTP(new.bin_key)
        if not (code.isdecimal() and clock.verify(int(code), new.tolerance)):
            raise Refused(_("That code did not work. Wait a moment, then try the next one."))
        devices.update(key=new.key, last_t=clock.t(), drift=0)
        return done(request, _("Your new phone is set up, and the old one no longer signs you in."))

    return form_page(
        request,
        form,
        perform,
        _("Move to a new phone"),
        "staff/new_phone.html",
        button=_("Use this phone"),
        **enrolment(new),
    )
