from fractions import Fraction
from functools import cache
from typing import Any

import markdown
import nh3
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from methodology.checklist import checklist_of
from methodology.models import Axis, Item, Version
from methodology.scoring import score_text

register = template.Library()


@register.filter
def prose(source: str) -> SafeString:
    """Markdown as safe HTML. Images are dropped, since they would call on a third party."""
    renderer = markdown.Markdown(extensions=["tables", "fenced_code", "sane_lists"])
    # Typed HTML stays text.
    renderer.preprocessors.deregister("html_block")
    renderer.inlinePatterns.deregister("html")
    html = renderer.convert(source)
    return mark_safe(
        nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"img"}, url_schemes={"http", "https", "mailto"})
    )


@register.filter
def score(exact: Fraction | None) -> str:
    return score_text(exact)


@register.simple_tag(takes_context=True)
def title_of(context: template.Context, part: Axis | Item, version: Version) -> str:
    """An item's or axis's title in the reader's language. Each version is read once per page."""
    if version.language == get_language():
        return part.title
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    checklist = whole_page.setdefault("checklist_of", cache(checklist_of))(version)
    parts = checklist.axes if isinstance(part, Axis) else checklist.items
    return format_html('<span lang="{}">{}</span>', checklist.language, parts[part.key].title)
