"""Staff reset their own password by mail. It signs nobody in, so the second factor is still asked for."""

import datetime
from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from desk.forms import DeskForm, posted
from desk.mail import queue_mail
from desk.models import Mail
from desk.pages import done, form_page
from evaluations.grading.assigning import possible_graders
from evaluations.publishing.throttle import Throttled, count_sender
from ledger.writing import action

FROM_ONE_NETWORK = {datetime.timedelta(hours=1): 5, datetime.timedelta(days=1): 20}
TO_ONE_ACCOUNT = {datetime.timedelta(hours=1): 3, datetime.timedelta(days=1): 6}


class AddressForm(DeskForm):
    email = forms.EmailField(label=_("Email address"), widget=forms.EmailInput({"autocomplete": "email"}))


@action()
def _queue_links(email: str, address: str) -> None:
    count_sender(address, purpose="password reset", limits=FROM_ONE_NETWORK)
    for user in possible_graders().filter(email__iexact=email):
        # In silence, since a refusal would show that the account exists.
        with suppress(Throttled):
            count_sender(str(user.pk), purpose="password reset account", limits=TO_ONE_ACCOUNT)
            queue_mail(Mail.Kind.PASSWORD, user.pk)


@never_cache
def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        raise Http404

    def perform(form: AddressForm) -> HttpResponse:
        _queue_links(form.cleaned_data["email"], request.META["REMOTE_ADDR"])
        told = _("If that is the address of a member of staff, a link is on its way. It works for an hour.")
        return done(request, told, "admin:login")

    return form_page(
        request,
        AddressForm(posted(request)),
        perform,
        _("Reset your password"),
        lede=_("Give the email address of your staff account. If it has none, ask an editor."),
        button=_("Send me a link"),
    )


class NewPassword(PasswordResetConfirmView):
    template_name = "staff/new_password.html"
    title = _("Choose a new password")
    success_url = reverse_lazy("admin:login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.SENDS_MAIL:
            raise Http404
        response = super().dispatch(request, *args, **kwargs)
        if request.method == "GET" and request.session.modified:
            # Saved later, by the middleware, it would wait long for the write lock.
            request.session.save()
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """Django's title for a used link says that the reset failed, which is false after a double click."""
        return super().get_context_data(**kwargs) | (
            {} if self.validlink else {"title": _("Reset your password")}
        )

    def form_valid(self, form: Any) -> HttpResponse:
        super().form_valid(form)
        return done(self.request, _("Your password is changed. Sign in with it."), "admin:login")
