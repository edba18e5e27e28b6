"""Private links and API tokens. Only a secret's digest is stored, so a copy of the database opens nothing."""

import hashlib
import secrets
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from desk.rights import View


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def private_page(view: View) -> View:
    """Marks a page whose address holds a secret: it is not cached, indexed or named to other sites.

    The secret is the only credential and no cookie is read, so there is no request to forge.
    """

    @csrf_exempt
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return page
