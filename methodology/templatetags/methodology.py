from fractions import Fraction

import markdown
import nh3
from django import template
from django.utils.safestring import SafeString, mark_safe

from methodology.scoring import rounded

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
    return "–" if exact is None else f"{rounded(exact):.1f}"
