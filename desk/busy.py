"""A request that cannot get the write lock is soon told so, and gets its form back to send again."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from desk.once import Handler
from desk.unsent import page_with_typing
from ledger.waiting import brief_waits, gave_up

RETRY_SECONDS = 10


class BusyMiddleware:
    """Covers every view. It stands inside the check for forged forms, so it gives back only our own."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with brief_waits():
            return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """`desk.once` may already have waited in vain."""
        return busy_reply(request) if hasattr(request, "found_busy") else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return busy_reply(request) if gave_up(error) else None


def busy_reply(request: HttpRequest) -> HttpResponse:
    status = HTTPStatus.SERVICE_UNAVAILABLE
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        detail = "The site is busy storing a large change. Nothing was stored. Try again in a moment."
        response = JsonResponse({"detail": detail}, status=status)
    else:
        # It keeps its `once`, since the other half of a double click may have gone through.
        response = page_with_typing(request, "desk/busy.html", status, fresh=["csrfmiddlewaretoken"])
    response["Retry-After"] = RETRY_SECONDS
    return response
