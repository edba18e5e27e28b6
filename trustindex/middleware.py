from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

OPEN_PREFIX = "/api/"
OPEN_SUFFIXES = (".csv", ".atom", ".svg", ".png", ".jsonl")


def open_data(get_response: Handler) -> Handler:
    """Lets any site's scripts read the public data. The header is the same for all, so it can be cached."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if path.startswith("/admin/") or not (path.startswith(OPEN_PREFIX) or path.endswith(OPEN_SUFFIXES)):
            return get_response(request)
        if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
            response = HttpResponse(status=204, headers={"Access-Control-Allow-Headers": "If-None-Match"})
        else:
            response = get_response(request)
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "ETag"
        return response

    return middleware


def head_as_get(get_response: Handler) -> Handler:
    """Lets the API's GET operations answer HEAD. The server leaves out the content."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "HEAD" or not request.path_info.startswith(OPEN_PREFIX):
            return get_response(request)
        request.method = "GET"
        response = get_response(request)
        request.method = "HEAD"
        return response

    return middleware


def without_nul(get_response: Handler) -> Handler:
    """Replaces NUL, which PostgreSQL cannot look up, with U+FFFD. That gives the usual 404 or 400."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.path_info = request.path_info.replace("\0", "\ufffd")
        request.META["QUERY_STRING"] = request.META.get("QUERY_STRING", "").replace("%00", "%EF%BF%BD")
        return get_response(request)

    return middleware
