"""A text box with its Markdown shown beside it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from desk.forms import TextBox
from methodology.templatetags.methodology import prose


class MarkdownBox(TextBox):
    def __init__(self) -> None:
        super().__init__(rows=16)

    def render(self, name: str, value: str | None, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, attrs, renderer)
        context = {"box": box, "name": name, "text": value or "", "language": self.attrs.get("lang", "")}
        return render_to_string("methodology/desk/markdown_box.html", context)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Renders the posted Markdown of the box that `?field=` names."""
    return HttpResponse(prose(request.POST.get(request.GET.get("field", ""), "")))
