"""A form that is sent twice acts once, and gets the same reply both times.

`desk/guards.html` gives each form a random `once` field. The reply is kept with its cookies, since the
browser drops the first reply to a double click. It may hold a secret, so it is encrypted with a key that
follows from the form, and a copy of the database opens nothing.
"""

import datetime
import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from http import HTTPStatus
from threading import Thread

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from desk.background import run_apart
from desk.models import Receipt
from desk.private_links import digest_of
from ledger.waiting import brief_waits, gave_up

Handler = Callable[[HttpRequest], HttpResponse]

# Longer than a sign-in lasts.
KEPT_FOR = datetime.timedelta(days=30)
WAIT_SECONDS = 45
# A larger upload is left unread, so that its view can refuse it at once. A stream skips lines that it has.
MAX_BYTES = 64 * 2**20


def shown_once(response: HttpResponse) -> HttpResponse:
    """Marks a page that ends an action without a redirect, because it shows a secret."""
    response.__dict__["ends_action"] = True
    return response


def is_desk_form(request: HttpRequest) -> bool:
    """Whether this is a staff form with its guards. A post without them is left alone."""
    length = request.headers.get("Content-Length", "")
    return (
        request.method == "POST"
        and request.path_info.startswith("/admin/")
        and "HX-Request" not in request.headers
        and length.isdecimal()
        and int(length) <= MAX_BYTES
        and "once" in request.POST
    )


def act_once(get_response: Handler) -> Handler:
    """Middleware. It stands outside the session's, because the first request may replace the session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES or not is_desk_form(request):
            return get_response(request)
        key = _key(request)
        cipher, deadline = Fernet(urlsafe_b64encode(key)), time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            receipt, is_first = _receipt_for(key)
            if receipt is None:
                # `desk.busy` then answers in place of the view.
                request.__dict__["found_busy"] = True
                return get_response(request)
            if is_first:
                return _first_reply(request, get_response, receipt, cipher)
            if receipt.reply:
                return _same_reply(request, cipher.decrypt(bytes(receipt.reply)))
            time.sleep(0.1)
        return _sent_before(request)

    return middleware


def _receipt_for(key: bytes) -> tuple[Receipt | None, bool]:
    """The form's receipt, and whether it is new. There is none if the write lock stayed taken."""
    with brief_waits():
        try:
            return Receipt.objects.get_or_create(digest=digest_of(key.hex()))
        except OperationalError as error:
            if not gave_up(error):
                raise
            return None, False


def _key(request: HttpRequest) -> bytes:
    """Follows from all that was sent, so a form that is changed and sent again counts as new."""
    fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    files = [(file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    sent = ascii((request.get_full_path(), fields, files))
    return salted_hmac("desk.once", sent, algorithm="sha256").digest()


def _first_reply(
    request: HttpRequest, get_response: Handler, receipt: Receipt, cipher: Fernet
) -> HttpResponse:
    """Keeps the reply if it ends an action. A preview or a form with errors may be sent again."""
    response = get_response(request)
    if response.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
        try:
            with brief_waits():
                receipt.delete()
        except OperationalError:
            # The reply must not wait for the lock. But while the receipt stays, the form counts as sent.
            Thread(target=run_apart, args=[receipt.delete], daemon=True).start()
        return response
    ends_action = response.status_code == HTTPStatus.FOUND or hasattr(response, "ends_action")
    if not (ends_action and request.user.is_authenticated):
        receipt.delete()
        return response
    reply = {
        "sessions": [request.COOKIES[settings.SESSION_COOKIE_NAME], request.session.session_key],
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "response": {
            "content": response.text,
            "status": response.status_code,
            "headers": {**response.headers},
        },
    }
    receipt.reply = cipher.encrypt(json.dumps(reply).encode())
    receipt.save()
    Receipt.objects.filter(sent__lt=timezone.now() - KEPT_FOR).delete()
    return response


def _same_reply(request: HttpRequest, kept: bytes) -> HttpResponse:
    reply = json.loads(kept)
    # After signing out, Back and Reload must not show a secret to the next person at this browser.
    if request.COOKIES[settings.SESSION_COOKIE_NAME] not in reply["sessions"]:
        return _sent_before(request)
    response = HttpResponse(**reply["response"])
    for cookie in reply["cookies"]:
        response.cookies.load(cookie)
    return response


def _sent_before(request: HttpRequest) -> HttpResponse:
    return render(request, "desk/sent_before.html", status=HTTPStatus.CONFLICT)
