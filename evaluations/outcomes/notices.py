"""Warnings and refusals as data, so that the command line can print them and a page can translate them."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

from ledger.errors import Refused

Translate = Callable[[str], str]


class Notice(TypedDict):
    """`file` is there when a report is of several files and the notice is about one."""

    file: NotRequired[str]
    message: str
    template: str
    values: dict[str, str | int]


def notice(template: str, **values: str | int) -> Notice:
    return {"message": template % values, "template": template, "values": values}


def translated(item: Notice, gettext: Translate) -> str:
    return gettext(item["template"]) % item["values"]


class BadInput(Refused):
    """A file, line or claim that cannot be used. `notice` holds the reason for translation."""

    def __init__(self, template: str, **values: str | int) -> None:
        self.notice = notice(template, **values)
        super().__init__(self.notice["message"])


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def ending(text: str, limit: int) -> str:
    text = text.strip()
    return text if len(text) <= limit else "…" + text[1 - limit :]
