"""What the forms in front of actions share."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger.errors import Refused


class Renderer(TemplatesSetting):
    """Draws `{{ form }}` and `{{ field.as_field_group }}` on every page."""

    form_template_name = "desk/fields.html"
    field_template_name = "desk/field.html"


class TextBox(forms.Textarea):
    """A text area that reads a browser's CRLF as LF, so that untouched text does not look edited."""

    def __init__(self, rows: int = 3) -> None:
        super().__init__({"rows": rows})

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str | None:
        typed: str | None = data.get(name)
        return typed and typed.replace("\r\n", "\n")


class DeskForm(forms.Form):
    """A form of the desk. With no fields, it asks only for a confirmation."""


class ReasonForm(DeskForm):
    reason = forms.CharField(label=_("Reason"), widget=TextBox(), help_text=_("It will be public."))


def edited_texts(form: forms.BaseForm, names: Iterable[str]) -> dict[str, str]:
    """Of these fields, which have `show_hidden_initial`, those that differ from what the page showed."""
    shown = {
        name: TextBox().value_from_datadict(form.data, None, form[name].html_initial_name) for name in names
    }
    return {name: form.cleaned_data[name] for name in shown if form.cleaned_data[name] != (shown[name] or "")}


def posted(request: HttpRequest) -> Any:
    """A form's data. Unlike `request.POST or None`, it binds a form that has no fields."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusal_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Shows an action's refusal as the form's error, so that nothing typed is lost."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_told(request: HttpRequest) -> Iterator[None]:
    """Shows an action's refusal on the next page. It is for a button that has no form."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
