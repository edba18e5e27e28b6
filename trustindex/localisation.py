"""The index's own language is served at `/`, and any other under a prefix such as `/ko/`."""

from collections.abc import Callable
from copy import copy
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import set_script_prefix
from django.utils import timezone, translation
from django.utils.encoding import escape_uri_path, iri_to_uri

from methodology.models import Profile
from methodology.profile import current_profile

LANGUAGE_NAMES = dict(settings.LANGUAGES)


def split_language(path: str) -> tuple[str | None, str]:
    code, slash, rest = path[1:].partition("/")
    return (code, f"/{rest}") if code in LANGUAGE_NAMES and (slash or not rest) else (None, path)


def site_root(request: HttpRequest) -> str:
    """The path of the front page. Only an exported site can be served below the top of its host."""
    return getattr(request, "site_root", "/")


class LocalisationMiddleware:
    """Chooses the language from the prefix. It becomes the script prefix, so `reverse` adds it back."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        profile = request.__dict__["profile"] = current_profile()
        prefix, request.path_info = split_language(request.path_info)
        language = prefix or profile.language
        set_script_prefix(site_root(request) + ("" if language == profile.language else f"{language}/"))
        try:
            with translation.override(language), timezone.override(ZoneInfo(profile.time_zone)):
                response = self.get_response(request)
        finally:
            set_script_prefix("/")
        response.headers.setdefault("Content-Language", language)
        return response


def page_context(request: HttpRequest) -> dict[str, Any]:
    """`index`, the profile in the reader's language, and `languages`, this page in each language.

    `on_file_host` is true only in an export, where `file_url` is the page's own address.
    """
    profile: Profile = copy(request.__dict__.get("profile")) or Profile()
    active = translation.get_language()
    for name, text in profile.translations.get(active, {}).items():
        setattr(profile, name, text or getattr(profile, name))
    query = request.META.get("QUERY_STRING", "")
    root = escape_uri_path(site_root(request))
    page = escape_uri_path(request.path_info.lstrip("/")) + (f"?{iri_to_uri(query)}" if query else "")
    languages = [
        {
            "code": code,
            "name": name,
            "url": root + (page if code == profile.language else f"{code}/{page}"),
            "current": code == active,
        }
        for code, name in LANGUAGE_NAMES.items()
    ]
    file_url = getattr(request, "file_url", "")
    return {
        "index": profile,
        "languages": languages,
        "site_root": root,
        "on_file_host": bool(file_url),
        "file_url": file_url,
    }
