"""Small pieces of the readers' pages."""

import datetime
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any
from urllib.parse import unquote, urlsplit

from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language, get_language_info
from django.utils.translation import gettext as _

from methodology.scoring import rounded

register = template.Library()


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def heat(exact: Fraction | None) -> str:
    """The class that shades a score, in steps of twenty."""
    return "heat heat-none" if exact is None else f"heat heat-{exact // 20}"


@register.simple_tag
def bar(exact: Fraction | None) -> SafeString:
    """A score drawn from 0 to 100. The number always stands beside it."""
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect width="100%" height="100%"/>'
        '<rect class="bar-value" width="{}%" height="100%"/></svg>',
        rounded(exact) or 0,
    )


@register.simple_tag
def range_bar(low: Fraction, overall: Fraction, high: Fraction) -> SafeString:
    """A dot for the score, on a band for its range. The numbers always stand beside it."""
    return format_html(
        '<svg class="range" aria-hidden="true"><line x2="100%" y1="50%" y2="50%"/>'
        '<line class="range-band" x1="{}%" x2="{}%" y1="50%" y2="50%"/>'
        '<circle cx="{}%" cy="50%" r="4"/></svg>',
        rounded(low),
        rounded(high),
        rounded(overall),
    )


@register.simple_tag
def dated(stated: datetime.date, received: datetime.date) -> SafeString:
    """A record's stated date, with the day that the ledger received it if that differs."""
    if isinstance(received, datetime.datetime):
        received = timezone.localdate(received)
    shown = format_html('<time class="nowrap">{}</time>', stated.isoformat())
    if received == stated:
        return shown
    aside = _("received %(date)s") % {"date": received.isoformat()}
    return format_html('{} <span class="nowrap">({})</span>', shown, aside)


@register.inclusion_tag("ranking/includes/untranslated.html")
def untranslated(languages: Iterable[str] | str) -> dict[str, list[str]]:
    """Says why notes are in another language than the page, if any of these is."""
    others = ({languages} if isinstance(languages, str) else set(languages)) - {get_language()}
    return {
        "names": [
            get_language_info(code)["name_translated"] for code, _name in settings.LANGUAGES if code in others
        ]
    }


@register.filter
def link_label(url: str) -> str:
    """A link's host and last part, which say more than its first hundred characters."""
    parts = urlsplit(url)
    last = unquote(parts.path.rstrip("/").rpartition("/")[2]) + (
        f"#{parts.fragment}" if parts.fragment else ""
    )
    host = (parts.hostname or "").removeprefix("www.")
    return f"{host} › {Truncator(last).chars(60)}" if last else host
