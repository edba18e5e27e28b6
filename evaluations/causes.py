"""Warnings and refusals as data, so that a command can print them and a page can translate them."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

MAX_QUOTED = 300

Translate = Callable[[str], str]


class Notice(TypedDict):
    """A message, with its template and values. `file` says which of several files it is about."""

    file: NotRequired[str]
    message: str
    template: str
    values: dict[str, str | int]


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue. The page that shows it translates it."""
    return message


def notice(template: str, **values: object) -> Notice:
    kept = {name: v if isinstance(v, int) else shortened(str(v), MAX_QUOTED) for name, v in values.items()}
    return {"message": template % kept, "template": template, "values": kept}


def translated(item: Notice, gettext: Translate) -> str:
    return gettext(item["template"]) % item["values"]


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


class Translatable(Exception):
    """An error whose message a page can show in its reader's language."""

    def __init__(self, template: str, **values: object) -> None:
        self.notice = notice(template, **values)
        self.message, self.values = template, self.notice["values"]
        super().__init__(self.notice["message"])

    def worded(self, translate: Translate) -> str:
        return translated(self.notice, translate)


class Cause(Translatable, ValueError):
    """Why a value or a cell cannot be read."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message, **values)
