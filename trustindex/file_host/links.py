"""Finding the links in the site's own pages, and putting others in their place."""

import html
import re
from collections.abc import Callable

# Gives a link's new target, or None if it has none.
Relink = Callable[[str], str | None]

# What people typed has its "<" escaped, so it cannot be taken for a tag.
_TAG = re.compile(r'<(?:a|img|link|script|section|span|meta property="og:(?:url|image)") [^>]*>')
_LINK = re.compile(r' (href|src|content|data-key|data-checkpoint|data-leaf)="([^"]*)"')
_SITEMAP_ROW = re.compile(r"<url><loc>(.*?)</loc></url>")


def relinked_page(page: str, relink: Relink) -> str:
    """Takes a page or a feed. A link that has no target keeps its words."""

    def attribute(found: re.Match[str]) -> str:
        old = html.unescape(found[2])
        new = relink(old)
        if new == old:
            return found[0]
        return "" if new is None else f' {found[1]}="{html.escape(new)}"'

    return _TAG.sub(lambda tag: _LINK.sub(attribute, tag[0]), page)


def relinked_sitemap(sitemap: str, relink: Relink) -> str:
    def row(found: re.Match[str]) -> str:
        new = relink(html.unescape(found[1]))
        return "" if new is None else f"<url><loc>{html.escape(new)}</loc></url>"

    return _SITEMAP_ROW.sub(row, sitemap)
