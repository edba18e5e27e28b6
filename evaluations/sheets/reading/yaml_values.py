"""Turns the YAML parser's events into plain values, in one pass, and holds a file to its limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import MAX_BYTES, too_large
from evaluations.sheets.reading.problems import Place, Unreadable, unreadable

# How many values a file may write out, and how many more its aliases may stand for.
MAX_WRITTEN_VALUES, MAX_VALUES = 1_000_000, 200_000
MAX_DEPTH = 20
_NOTHING = frozenset(("", "~", "null", "Null", "NULL"))

# A value's line and column, from 0. Then the positions of its parts, by key or number, or None for a text.
Position = tuple[int, int, Any]
Located = tuple[Any, Position]


class _Nothing(str):
    """An empty value. It keeps its spelling, since it may be a key."""


@dataclass
class _Anchor:
    # None until its end is read.
    located: Located | None = None
    values: int = 0
    characters: int = 0


def place_in(file: str, line: int, column: int) -> Place:
    return Place(file, "", line + 1, str(column + 1), True)


class ValueReader:
    """An alias shares its anchor's value, and is counted as if it were written out."""

    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._next_event: Any = yaml.CBaseLoader(text).get_event
        self._anchors: dict[str, _Anchor] = {}
        self._written = self._aliased = self._characters = 0
        self._fault: Exception | None = None

    def top_values(self) -> Iterator[Located]:
        """Each document, or each member of one that is a list. Read them all before you use any."""
        while event := self._next_event():
            if isinstance(event, yaml.DocumentStartEvent):
                self._anchors = {}
                value, position = self._value(self._next_event(), 0)
                if isinstance(value, list):
                    yield from zip(value, position[2].values(), strict=True)
                elif not isinstance(value, _Nothing):
                    yield value, position
        # Only now, because a slip in the syntax further on may be its cause.
        if self._fault:
            raise self._fault

    def _value(self, event: Any, depth: int) -> Located:
        kind, mark = type(event), event.start_mark
        if event.anchor:
            return self._alias(event, depth) if kind is AliasEvent else self._anchored(event, depth)
        self._written += 1
        if self._written > MAX_WRITTEN_VALUES:
            message = _("it has more than %(values)s values; split it")
            raise unreadable(Place(self._file), message, values=MAX_WRITTEN_VALUES)
        if kind is ScalarEvent:
            text = event.value
            self._characters += len(text)
            if self._characters > MAX_BYTES:
                raise too_large(Place(self._file))
            is_empty = text in _NOTHING and not event.style
            return _Nothing(text) if is_empty else normalize("NFC", text), (mark.line, mark.column, None)
        if depth >= MAX_DEPTH:
            raise self._too_complex()
        value, parts = self._mapping(depth + 1) if kind is MappingStartEvent else self._list(depth + 1)
        return value, (mark.line, mark.column, parts)

    def _list(self, depth: int) -> tuple[list[Any], dict[int, Position]]:
        members: list[Any] = []
        positions = {}
        while type(event := self._next_event()) is not SequenceEndEvent:
            member, position = self._value(event, depth)
            if type(member) is not _Nothing:
                positions[len(members)] = position
                members.append(member)
        return members, positions

    def _mapping(self, depth: int) -> tuple[dict[str, Any], dict[str, Position]]:
        """Leaves out keys with no value."""
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        positions = {}
        while type(event := self._next_event()) is not MappingEndEvent:
            key, position = self._value(event, depth)
            if not isinstance(key, str):
                key = ""
                self._note_fault(position, _("a key must be plain text"))
            elif (key := key.strip()) in own:
                self._note_fault(position, _("the key “%(key)s” is given twice"), key=key)
            value, positions[key] = self._value(self._next_event(), depth)
            if key == "<<" and (sources := _mappings_in(value)) is not None:
                for source in sources:
                    merged = source | merged
            else:
                own[key] = value
        return {key: value for key, value in (merged | own).items() if type(value) is not _Nothing}, positions

    def _anchored(self, event: Any, depth: int) -> Located:
        name, event.anchor = event.anchor, None
        if name in self._anchors:
            self._fault = self._fault or yaml.MarkedYAMLError(
                None, None, "second occurrence", event.start_mark
            )
        anchor = self._anchors[name] = _Anchor()
        values, characters = self._written + self._aliased, self._characters
        anchor.located = self._value(event, depth)
        anchor.values = self._written + self._aliased - values
        anchor.characters = self._characters - characters
        return anchor.located

    def _alias(self, event: Any, depth: int) -> Located:
        anchor = self._anchors.get(event.anchor)
        if anchor is None or anchor.located is None:
            undefined = yaml.MarkedYAMLError(None, None, "found undefined alias", event.start_mark)
            # An alias inside its own anchor would have no end.
            self._fault = self._fault or (self._too_complex() if anchor else undefined)
            anchor = _Anchor((_Nothing(), (0, 0, None)), values=1)
        assert anchor.located
        self._aliased += anchor.values
        self._characters += anchor.characters
        if self._aliased > MAX_VALUES or depth + _levels(anchor.located[1]) > MAX_DEPTH:
            raise self._too_complex()
        if self._characters > MAX_BYTES:
            raise too_large(Place(self._file))
        return anchor.located

    def _note_fault(self, position: Position, message: str, **values: object) -> None:
        self._fault = self._fault or unreadable(place_in(self._file, *position[:2]), message, **values)

    def _too_complex(self) -> Unreadable:
        message = _("with its aliases written out, it has more than %(values)s values or %(depth)s levels")
        return unreadable(Place(self._file), message, values=MAX_VALUES, depth=MAX_DEPTH)


def _mappings_in(value: Any) -> list[dict[str, Any]] | None:
    """What a `<<` key merges, or None if this value cannot be merged."""
    sources = value if isinstance(value, list) else [value]
    return sources if all(isinstance(source, dict) for source in sources) else None


def _levels(position: Position) -> int:
    parts = position[2]
    return 0 if parts is None else 1 + max(map(_levels, parts.values()), default=0)
