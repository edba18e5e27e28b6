"""What the four wire formats have in common."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
# Every reply reports the same use, so that a cap on tokens can be tried.
INPUT_TOKENS, OUTPUT_TOKENS = 1_000, 100


@dataclass(frozen=True)
class Message:
    # system, user, assistant or tool
    role: str
    text: str
    # For a tool's result, the call that it answers.
    call: str | None = None


@dataclass(frozen=True)
class Said:
    """One reply: text, or a call to a tool. A custom tool's arguments are free text."""

    id: str
    text: str = ""
    tool: str | None = None
    arguments: Json | str = ""

    @property
    def arguments_text(self) -> str:
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


@dataclass(frozen=True)
class WireFormat:
    # A regular expression for the end of its paths.
    path: str
    messages: Callable[[Json], Iterator[Message]]
    whole: Callable[[Said, str], Json]
    # The same reply as server-sent events.
    events: Callable[[Said, str], Iterator[Json | str]]


def text_in(value: object) -> str:
    """All the text in a piece of JSON, without the labels that only say what kind of part it is."""
    if isinstance(value, dict):
        return text_in([member for key, member in value.items() if key not in ("type", "cache_control")])
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_in, value)))
    return value if isinstance(value, str) else ""


def tools_in(body: Json) -> list[Any]:
    """The definitions of the tools on offer. Responses can also carry them among the input's items."""
    items = body["input"] if isinstance(body.get("input"), list) else []
    return [holder["tools"] for holder in (body, *items) if isinstance(holder, dict) and holder.get("tools")]
