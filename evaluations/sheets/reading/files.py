"""A file's bytes, and the limit on its size."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.problems import Place, Unreadable, unreadable

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
DEFAULT_ENCODING = "utf-8"


def too_large(place: Place) -> Unreadable:
    return unreadable(place, _("it holds more than the limit of %(limit)s MB"), limit=MAX_MEGABYTES)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    encoding: str = DEFAULT_ENCODING
    # Which one to read, where a workbook has several that would do.
    worksheet: str = ""
    # Where the operator's command found it. An upload has none, so it can never name a file on the server.
    folder: Path | None = None

    def __post_init__(self) -> None:
        if len(self.content) > MAX_BYTES:
            raise too_large(self.place)

    @classmethod
    def at(cls, path: Path, encoding: str = DEFAULT_ENCODING, worksheet: str = "") -> Self:
        try:
            with path.open("rb") as stream:
                return cls(str(path), stream.read(MAX_BYTES + 1), encoding, worksheet, path.parent)
        except OSError as error:
            raise unreadable(
                Place(str(path)), _("it cannot be opened: %(why)s"), why=error.strerror
            ) from None

    @property
    def place(self) -> Place:
        return Place(self.name)

    @property
    def is_yaml(self) -> bool:
        return self.name.lower().endswith((".yaml", ".yml", ".json"))

    def text(self) -> str:
        try:
            text = self.content.decode(self.encoding).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            raise self._not_text(self.content[: error.start].decode(self.encoding, "replace")) from None
        except (LookupError, ValueError):
            raise unreadable(self.place, _("“%(name)s” is not an encoding"), name=self.encoding) from None
        # UTF-8 cannot give half a character, and looking for one is slow.
        may_be_broken = "\0" in text or self.encoding != DEFAULT_ENCODING
        if may_be_broken and (stray := re.search("[\0\ud800-\udfff]", text)):
            raise self._not_text(text[: stray.start()])
        return re.sub(r"\r\n?", "\n", text)

    def _not_text(self, before: str) -> Unreadable:
        lines = re.split(r"\r\n?|\n", before)
        return unreadable(
            Place(self.name, row=len(lines), column=str(len(lines[-1]) + 1), in_text=True),
            _(
                "this is not %(encoding)s text; save the file as UTF-8, or name its encoding (--encoding), "
                "such as cp949, cp1252 or utf-16"
            ),
            encoding=self.encoding.upper(),
        )
