"""YAML as people type it. A value is text until a spec says otherwise, so `1.10` and `no` stay as typed."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import MAX_BYTES, File, too_large
from evaluations.sheets.reading.problems import Place, Unreadable, unreadable
from evaluations.sheets.reading.validating import Path

# How many values a file may write out, and how many more its aliases may stand for.
MAX_WRITTEN_VALUES, MAX_VALUES = 1_000_000, 200_000
MAX_DEPTH = 20
_NOTHING = ("", "~", "null", "Null", "NULL")
_ENDINGS = (yaml.ScalarEvent, yaml.CollectionEndEvent)


@dataclass(frozen=True)
class Document:
    data: dict[str, Any]
    places: dict[Path, Place]

    def at(self, *path: str | int) -> Place:
        return self.places.get(path) or self.places[()]


def read_documents(file: File) -> list[Document]:
    return list(documents_in(file))


def documents_in(file: File) -> Iterator[Document]:
    """Reads a document from each mapping at the top, whether they are separated by `---` or listed."""
    builder = _Builder(file.name)
    for node in _top_nodes(file, builder):
        if not _is_empty(node):
            yield builder.document(node)
    if not builder.places:
        raise unreadable(file.place, _("the file is empty"))


def _top_nodes(file: File, builder: "_Builder") -> Iterator[yaml.Node]:
    text = file.text()
    try:
        _refuse_excess(text, file.place)
        yield from _Composer(text).top_nodes()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = builder.place_of(mark) if mark else file.place
        lines = text.split("\n")
        for near in filter(None, (mark, getattr(error, "context_mark", None))):
            if tab := re.match(r"[ -]*\t", lines[min(near.line, len(lines) - 1)]):
                place = Place(file.name, row=near.line + 1, column=str(tab.end()), in_text=True)
                raise unreadable(place, _("this is not valid YAML: indent with spaces, not a tab")) from None
        detail = getattr(error, "problem", error)
        raise unreadable(place, _("this is not valid YAML (%(detail)s)"), detail=detail) from None


class _Composer(yaml.composer.Composer, yaml.CBaseLoader):
    """Composes a list at the top one member at a time. Whole, it takes fifteen times the file's size."""

    def __init__(self, text: str) -> None:
        yaml.CBaseLoader.__init__(self, text)

    def top_nodes(self) -> Iterator[yaml.Node]:
        while not isinstance(event := self.get_event(), yaml.StreamEndEvent):
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            self.anchors = {}
            if not self.check_event(yaml.SequenceStartEvent):
                yield self.compose_node(None, 0)
                continue
            self.get_event()
            while not self.check_event(yaml.SequenceEndEvent):
                yield self.compose_node(None, 0)


def _too_complex(place: Place) -> Unreadable:
    return unreadable(
        place,
        _("with its aliases written out, it has more than %(values)s values or %(depth)s levels"),
        values=MAX_VALUES,
        depth=MAX_DEPTH,
    )


def _refuse_excess(text: str, place: Place) -> None:
    """Refuses YAML that is too large once its aliases are expanded. It counts without expanding them."""
    values = written = characters = 0
    begun: list[tuple[str | None, int, int]] = []
    anchored: dict[str | None, tuple[int, int]] = {}
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.AliasEvent):
            more_values, more_characters = anchored.get(event.anchor, (1, 0))
            values, characters = values + more_values, characters + more_characters
        elif isinstance(event, yaml.NodeEvent):
            begun.append((event.anchor, values, characters))
            values, written = values + 1, written + 1
            characters += len(getattr(event, "value", ""))
        if isinstance(event, _ENDINGS):
            anchor, values_before, characters_before = begun.pop()
            anchored[anchor] = values - values_before, characters - characters_before
        if written > MAX_WRITTEN_VALUES:
            raise unreadable(
                place, _("it has more than %(values)s values; split it"), values=MAX_WRITTEN_VALUES
            )
        if values - written > MAX_VALUES or len(begun) > MAX_DEPTH:
            raise _too_complex(place)
        if characters > MAX_BYTES:
            raise too_large(place)


def _is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in _NOTHING


@dataclass
class _Builder:
    file: str
    places: dict[Path, Place] = field(default_factory=dict)

    def place_of(self, mark: Any) -> Place:
        return Place(self.file, "", mark.line + 1, str(mark.column + 1), True)

    def document(self, node: yaml.Node) -> Document:
        if not isinstance(node, yaml.MappingNode):
            raise unreadable(self.place_of(node.start_mark), _("keys with values are expected here"))
        self.places = {}
        return Document(self._value(node, (), depth=0), self.places)

    def _value(self, node: yaml.Node, path: Path, depth: int) -> Any:
        if depth > MAX_DEPTH:  # Through aliases, one of which may hold itself.
            raise _too_complex(Place(self.file))
        self.places[path] = self.place_of(node.start_mark)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            members = [member for member in node.value if not _is_empty(member)]
            return [self._value(member, (*path, at), depth + 1) for at, member in enumerate(members)]
        return None if _is_empty(node) else unicodedata.normalize("NFC", node.value)

    def _mapping(self, node: yaml.MappingNode, path: Path, depth: int) -> dict[str, Any]:
        """Builds a mapping, leaving out keys with no value."""
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise unreadable(self.place_of(key_node.start_mark), _("a key must be plain text"))
            key = unicodedata.normalize("NFC", key_node.value).strip()
            if key in own:
                place = self.place_of(key_node.start_mark)
                raise unreadable(place, _("the key “%(key)s” is given twice"), key=key)
            value = self._value(value_node, (*path, key), depth)
            sources = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(source, dict) for source in sources):
                merged = {
                    name: held for source in reversed(sources) for name, held in source.items()
                } | merged
            else:
                own[key] = value
        return {key: value for key, value in (merged | own).items() if value is not None}
