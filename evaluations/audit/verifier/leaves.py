"""Reading leaves strictly: anything that two parsers could read differently is refused."""

import datetime
from collections.abc import Callable
from typing import Annotated, Any, NoReturn, TypeVar

import msgspec
import rfc8785

from evaluations.terminal import printable
from ledger.errors import Invalid
from ledger.formats.leaves import VERSION

Text = TypeVar("Text", bound=msgspec.Struct)


class Leaf(msgspec.Struct, gc=False):
    at: Annotated[datetime.datetime, msgspec.Meta(tz=True)]
    body: str
    facts: dict[str, Any]
    kind: str
    seq: int
    v: int


# Takes an entry and its body, which is None if it is withheld. Raises `Broken` or a `msgspec.DecodeError`.
Rule = Callable[[Leaf, bytes | None], None]


class Broken(Exception):
    """The current entry breaks a rule. The message completes a sentence that begins "Entry 17"."""


class BadEntry(Invalid):
    def __init__(self, seq: int, fault: object) -> None:
        super().__init__(printable(f"Entry {seq} {fault}."))


def _refuse_float(spelling: str) -> NoReturn:
    raise Broken(f"holds the number {spelling[:20]}, and a leaf may hold only integers")


_decode = msgspec.json.Decoder(Leaf, float_hook=_refuse_float).decode
_encode = msgspec.json.Encoder(order="deterministic").encode


def read_leaf(data: bytes, seq: int) -> Leaf:
    leaf = _decode(data)
    if leaf.v != VERSION:
        raise Broken(f"is in format {leaf.v}, and this release reads format {VERSION}")
    if leaf.seq != seq:
        raise Broken(f"gives its number as {leaf.seq}")
    # The quick encoder agrees with RFC 8785 on all but unusual keys, which the slow one then checks.
    if _encode(leaf) != data and rfc8785.dumps(msgspec.json.decode(data)) != data:
        raise Broken("is not canonical JSON (RFC 8785)")
    return leaf


def read_body(body: bytes | None, shape: type[Text]) -> Text:
    """Parses a body into this shape. A withheld body gives the shape's defaults."""
    return shape() if body is None else msgspec.json.decode(body, type=shape)
