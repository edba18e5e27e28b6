"""A form acts only on what its page showed.

The page carries a fingerprint of the facts that it shows. When the form comes back, the view takes the
fingerprint again. If the two differ, nothing is stored, and the refusal names the facts that changed.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from django.forms import BaseForm, BoundField
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from ledger.errors import Refused

MAX_NAMED = 10
MAX_QUOTED = 300


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class Fact(NamedTuple):
    """One thing that a page shows. A refusal quotes `label` and `value`; `detail` is only compared."""

    label: object
    value: object = ""
    detail: object = ""

    @property
    def mark(self) -> str:
        return digest(repr([str(part) for part in self]))

    def __str__(self) -> str:
        value = Truncator(" ".join(str(self.value).split())).chars(MAX_QUOTED)
        return f"{self.label}: {value}" if value else str(self.label)


class Fingerprint:
    """Pass it to a page as `fingerprint`, and `desk/guards.html` puts it in the form."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = {fact.mark: fact for fact in facts}

    def __str__(self) -> str:
        return ".".join(self.facts) or "."

    def require(self, sent: str | None) -> None:
        """Refuses unless the form's fingerprint is this one. A form that has none (`None`) passes."""
        if sent is not None and (changes := self.changes_since(sent)):
            raise Refused(changes)

    def changes_since(self, sent: str) -> str:
        """Words for the sender that say what has changed, or nothing."""
        if sent == str(self):
            return ""
        marks = set(sent.split("."))
        changed = [f"• {fact}" for mark, fact in self.facts.items() if mark not in marks]
        lines = [
            _("Nothing was stored, because something changed after this page was shown. It is now:"),
            *(changed[:MAX_NAMED] or ["• " + _("Part of what was shown has gone or moved.")]),
            *(["• …"] if changed[MAX_NAMED:] else []),
            _("Look it over, and send it again if you still mean to."),
        ]
        return "\n".join(lines)


class FormFingerprint(Fingerprint):
    """The stored values that forms start from. Take it before the forms are validated.

    If a colleague has changed a field that the sender left alone, the form takes the colleague's value.
    Sending it again then undoes only what both have edited.
    """

    def __init__(self, *forms: BaseForm) -> None:
        self.fields = [field for form in forms for field in form if not field.field.disabled]
        super().__init__(field_fact(field, field.initial) for field in self.fields)

    def require(self, sent: str | None) -> None:
        marks = set((sent or "").split("."))
        for field in self.fields:
            typed = field_fact(field, field.data).mark
            if typed in marks and typed not in self.facts:
                field.form.data = field.form.data.copy()  # type: ignore[attr-defined]
                field.form.data[field.html_name] = field.field.prepare_value(field.initial)  # type: ignore[index]
        super().require(sent)


def field_fact(field: BoundField, value: object) -> Fact:
    value = field.field.prepare_value(value)
    if field.widget_type == "checkbox":
        return Fact(field.label, _("Yes") if value else _("No"), field.html_name)
    text = "" if value is None else str(value).strip()
    choices = {str(key): label for key, label in getattr(field.field, "choices", [])}
    return Fact(field.label, choices.get(text, text) or _("(empty)"), (field.html_name, text))
