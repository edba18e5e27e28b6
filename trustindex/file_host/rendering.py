"""Asking the site's own views for a page, as a reader of the file host would."""

from typing import cast
from urllib.parse import urlencode

from csp.middleware import CSPMiddleware
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound, QueryDict
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.urls import resolve
from django.utils.html import format_html

from trustindex.file_host.addresses import Address
from trustindex.file_host.base_url import BaseUrl
from trustindex.localisation import LocalisationMiddleware
from trustindex.middleware import Handler

CHARSET = '<meta charset="utf-8">'


class FileHostRequest(HttpRequest):
    def __init__(self, base: BaseUrl, address: Address, file_url: str) -> None:
        super().__init__()
        self.method, self.path_info, self.path = "GET", address.path, base.root + address.path[1:]
        self.META["QUERY_STRING"] = urlencode(address.parameters)
        self.GET = QueryDict(self.META["QUERY_STRING"])
        self.base = base
        # `trustindex.localisation` reads these two.
        self.site_root, self.file_url = base.root, file_url

    def get_host(self) -> str:
        return self.base.host

    def _get_scheme(self) -> str:
        return self.base.scheme


def _call_view(request: HttpRequest) -> HttpResponse:
    match = request.resolver_match = resolve(request.path_info)
    try:
        response: HttpResponse = match.func(request, *match.args, **match.kwargs)
    except Http404:
        return HttpResponseNotFound()
    return response.render() if isinstance(response, TemplateResponse) else response


def _with_middleware(view: Handler) -> Handler:
    """The site's other middleware is for sessions, forms and headers, and a file has none of these."""
    return cast(Handler, CSPMiddleware(LocalisationMiddleware(view)))


respond = _with_middleware(_call_view)
respond_not_found = _with_middleware(lambda request: render(request, "404.html"))


def with_policy_inside(response: HttpResponse) -> str:
    """The page, holding the content policy that the live site sends as a header."""
    directives = response["Content-Security-Policy"].split("; ")
    # Browsers accept this one only in a header.
    policy = "; ".join(sorted(each for each in directives if not each.startswith("frame-ancestors")))
    tag = format_html('<meta http-equiv="Content-Security-Policy" content="{}">', policy)
    return response.content.decode().replace(CHARSET, f"{CHARSET}\n  {tag}", 1)
