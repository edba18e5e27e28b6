"""What `base.html` needs to build a page's head and navigation."""

import html

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

from evaluations.ranking.directions import without_direction_controls
from methodology.models import Profile

register = template.Library()


class CaptureNode(template.Node):
    def __init__(self, nodelist: NodeList, name: str) -> None:
        self.nodelist = nodelist
        self.name = name

    def render(self, context: template.Context) -> str:
        # Back to plain text, so that it is escaped afresh for wherever it is put.
        text = without_direction_controls(html.unescape(self.nodelist.render(context)))
        context[self.name] = " ".join(text.split())
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> CaptureNode:
    """`{% capture name %}…{% endcapture %}` keeps a block's text, since a block can appear only once."""
    _, name = token.split_contents()
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return CaptureNode(nodelist, name)


@register.filter
def wording_language(index: Profile) -> str:
    """The language in which the reader sees the index's name and description."""
    return get_language() if get_language() in index.translations else index.language
