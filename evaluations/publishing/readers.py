"""What challenges and nominations share. Their sender has no account, and gets a private link."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from desk.fingerprints import Fingerprint
from desk.forms import refusal_shown_on
from desk.private_links import new_token
from evaluations.publishing.throttle import Throttled

# What is left of a reader's words once an editor has erased them.
ERASED_WORDS: dict[str, Any] = {"argument": "", "links": [], "contact": ""}


class ReaderForm(forms.Form):
    contact = forms.CharField(
        label=_("How to reach you (optional)"),
        required=False,
        max_length=200,
        help_text=_("In case the editors have a question. It is never published."),
    )
    nonce = forms.CharField(widget=forms.HiddenInput, initial=new_token, min_length=32, max_length=64)

    # The id of the row that the form is about, if there is one.
    about: int | None = None

    def receipt(self) -> dict[str, Any]:
        """What was typed, and a token for its link that follows from it, so a double click sends one."""
        sent = repr((self.about, self.cleaned_data))
        typed = {name: value for name, value in self.cleaned_data.items() if name != "nonce"}
        return {**typed, "token": salted_hmac("challenge link", sent, algorithm="sha256").hexdigest()[:40]}


def reader_form_page(
    request: HttpRequest,
    form: ReaderForm,
    receive: Callable[..., object],
    template: str,
    status_page: str,
    *,
    fingerprint: Fingerprint | None = None,
    **context: Any,
) -> HttpResponse:
    """Shows the form, gives a valid one to the action `receive`, and goes on to the private link."""
    context |= {"form": form, "fingerprint": fingerprint}
    with refusal_shown_on(form):
        if fingerprint:
            fingerprint.require(request.POST.get("fingerprint"))
        if form.is_valid():
            receipt = form.receipt()
            try:
                receive(address=request.META["REMOTE_ADDR"], **receipt)
            except Throttled as throttled:
                form.add_error(None, str(throttled))
                response = render(request, template, context, status=HTTPStatus.TOO_MANY_REQUESTS)
                response["Retry-After"] = throttled.seconds
                return response
            return redirect(status_page, receipt["token"])
    return render(request, template, context)
