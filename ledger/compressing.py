"""Compressing a reply for a client that accepts it."""

import re
from typing import TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

Response = TypeVar("Response", bound=HttpResponseBase)

# Django's own test takes "gzip;q=0", which is a refusal, for a yes.
_GZIP = re.compile(r"(?:^|,)\s*gzip\s*(?:;\s*q=(?!0(?:\.0*)?\s*(?:,|$))[\d.]+\s*)?(?:,|$)", re.IGNORECASE)


def accepts_gzip(accept_encoding: str) -> bool:
    return _GZIP.search(accept_encoding) is not None


class _Compressor(GZipMiddleware):
    # The padding guards secrets in a page. These replies hold none, and should keep their ETag.
    max_random_bytes = 0


def compressed(request: HttpRequest, response: Response) -> Response:
    patch_vary_headers(response, ["Accept-Encoding"])
    if accepts_gzip(request.headers.get("Accept-Encoding", "")):
        _Compressor(lambda request: response).process_response(request, response)
    return response
