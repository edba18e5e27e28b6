"""What the forms in front of actions share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from ledger.errors import Refused


class TextBox(forms.Textarea):
    """Browsers send line breaks as CRLF, which would make untouched text look edited."""

    def __init__(self, rows: int = 3) -> None:
        super().__init__({"rows": rows})

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str | None:
        typed: str | None = data.get(name)
        return typed and typed.replace("\r\n", "\n")


def posted(request: HttpRequest) -> Any:
    """A form's data. Unlike `request.POST or None`, it binds a form that has no fields."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusal_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """An action's refusal becomes the form's error, so that nothing typed is lost."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_told(request: HttpRequest) -> Iterator[None]:
    """For a button with no form: the refusal appears on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
