"""YAML as people type it. A value is text until a spec says otherwise, so `1.10` and `no` stay as typed."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.problems import Place, Unreadable, unreadable
from evaluations.sheets.reading.validating import Path
from evaluations.sheets.reading.yaml_values import Position, ValueReader, place_in
from ledger.moved import moved_names

moved_names(
    __name__,
    MAX_DEPTH="evaluations.sheets.reading.yaml_values:MAX_DEPTH",
    MAX_VALUES="evaluations.sheets.reading.yaml_values:MAX_VALUES",
    MAX_WRITTEN_VALUES="evaluations.sheets.reading.yaml_values:MAX_WRITTEN_VALUES",
)


@dataclass(frozen=True)
class Document:
    data: dict[str, Any]
    places: Mapping[Path, Place]

    def at(self, *path: str | int) -> Place:
        return self.places.get(path) or self.places[()]


class _Places(Mapping[Path, Place]):
    """Makes a place only when it is asked for, since few values ever need one."""

    def __init__(self, file: str, top: Position) -> None:
        self._file, self._top = file, top

    def __getitem__(self, path: Path) -> Place:
        line, column, parts = self._top
        for step in path:
            line, column, parts = (parts or {})[step]
        return place_in(self._file, line, column)

    def __iter__(self) -> Iterator[Path]:
        return _paths(self._top)

    def __len__(self) -> int:
        return sum(1 for _path in self)


def _paths(position: Position) -> Iterator[Path]:
    yield ()
    for step, part in (position[2] or {}).items():
        yield from ((step, *path) for path in _paths(part))


def read_documents(file: File) -> list[Document]:
    """Reads a document from each mapping at the top, whether they are separated by `---` or listed."""
    text = file.text()
    try:
        tops = list(ValueReader(text, file.name).top_values())
    except yaml.YAMLError as error:
        raise _not_yaml(file, text, error) from None
    documents = [Document(data, _Places(file.name, position)) for data, position in tops]
    if not documents:
        raise unreadable(file.place, _("the file is empty"))
    for document in documents:
        if not isinstance(document.data, dict):
            raise unreadable(document.at(), _("keys with values are expected here"))
    return documents


def documents_in(file: File) -> Iterator[Document]:
    """The same, but each document's memory is freed once it has been used."""
    documents = deque(read_documents(file))
    while documents:
        yield documents.popleft()


def _not_yaml(file: File, text: str, error: yaml.YAMLError) -> Unreadable:
    mark = getattr(error, "problem_mark", None)
    lines = text.split("\n")
    for near in filter(None, (mark, getattr(error, "context_mark", None))):
        if tab := re.match(r"[ -]*\t", lines[min(near.line, len(lines) - 1)]):
            place = place_in(file.name, near.line, tab.end() - 1)
            return unreadable(place, _("this is not valid YAML: indent with spaces, not a tab"))
    place = place_in(file.name, mark.line, mark.column) if mark else file.place
    return unreadable(
        place, _("this is not valid YAML (%(detail)s)"), detail=getattr(error, "problem", error)
    )
