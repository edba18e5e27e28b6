"""Form fields that readers and editors both fill in."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from desk.forms import TextBox
from evaluations.specs import MAX_LINKS, Link
from ledger.errors import Refused


class LinksField(forms.Field):
    """One link to a line, which its archived copy may follow after a space."""

    widget = TextBox(rows=2)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(f"{link['url']} {link['archived']}".strip() for link in value)
        return value

    def to_python(self, value: str | None) -> list[Link]:
        lines = [line for line in (value or "").splitlines() if line.strip()]
        if len(lines) > MAX_LINKS:
            raise forms.ValidationError(_("Give at most %(count)d links.") % {"count": MAX_LINKS})
        return [self._link(line) for line in lines]

    def _link(self, line: str) -> Link:
        try:
            return Link.checked(dict(zip(("url", "archived"), line.split(maxsplit=1), strict=False)))
        except Refused:
            problem = _(
                "“%(line)s” is not a link that begins with http:// or https://. Put one on each line."
            )
            raise forms.ValidationError(problem % {"line": line[:80]}) from None
