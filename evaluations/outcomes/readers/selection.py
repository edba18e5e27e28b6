"""The user's choice of where a file keeps its tasks and verdicts, and what score is a pass."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from evaluations.outcomes.readers.spellings import text, word

MAX_LISTED_KEYS = 30
MAX_DEPTH = 4


class Selection(NamedTuple):
    """`--task-field`, `--passed-field` and `--threshold`. The fields are dotted paths."""

    task_field: str = ""
    passed_field: str = ""
    threshold: float | None = None

    @property
    def is_made(self) -> bool:
        return self != NO_SELECTION


NO_SELECTION = Selection()


def at_path(value: Any, path: str) -> Any:
    """The value at a path such as `scores.0.value`, or None. A key may itself hold dots."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        # A CSV cell may hold JSON.
        with suppress(ValueError, RecursionError):
            value = msgspec.json.decode(value)
    members = _members(value)
    if path in members:
        return members[path]
    for key, inner in members.items():
        if word(key) == word(path):
            return inner
        if word(path[: len(key) + 1]) == word(f"{key}."):
            found = at_path(inner, path[len(key) + 1 :])
            if found is not None:
                return found
    return None


def _members(value: Any) -> Mapping[str, Any]:
    if isinstance(value, list):
        return {str(place): inner for place, inner in enumerate(value)}
    return value if isinstance(value, Mapping) else {}


def leaves(value: Any, path: str = "", depth: int = MAX_DEPTH) -> Iterator[tuple[str, Any]]:
    """Each plain value inside this one, with its dotted path."""
    if not depth or not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in _members(value).items():
        yield from leaves(inner, f"{path}.{key}" if path else key, depth - 1)


def keys_of(row: Any) -> str:
    """A row's keys as a message lists them: the outer ones, then the paths of flags and numbers inside."""
    inner = (path for path, value in islice(leaves(row), 1000) if isinstance(value, int | float))
    outer = (key for key, value in _members(row).items() if not isinstance(value, dict))
    return text(", ".join(islice(filter(None, dict.fromkeys([*outer, *inner])), MAX_LISTED_KEYS))) or "–"
