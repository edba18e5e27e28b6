"""Writing an entry's leaf and body, as RFC 8785 JSON."""

import json
import secrets
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NoReturn

import orjson
import rfc8785

VERSION = 1
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


def encode_body(prose: Mapping[str, Any], actor: str) -> bytes:
    """Encodes a body with its actor and a salt. The salt stops anyone guessing a body from its hash."""
    return canonical({**prose, "actor": actor, "salt": _new_salt()}, floats=True)


def salted_anew(body: bytes) -> bytes:
    """The body for another entry that says the same. This is quicker than encoding it again."""
    return body.replace(orjson.loads(body)["salt"].encode(), _new_salt().encode())


def _new_salt() -> str:
    return secrets.token_hex(16)


def encode_leaf(*, seq: int, kind: str, at: str, facts: Mapping[str, Any], body: bytes) -> bytes:
    return next(encode_leaves(first=seq, kind=kind, at=at, facts=facts, bodies=[body]))


def encode_leaves(
    *, first: int, kind: str, at: str, facts: Mapping[str, Any], bodies: Iterable[bytes]
) -> Iterator[bytes]:
    """A leaf for each body, numbered from `first`. They share their facts, which are encoded once."""
    shared = orjson.Fragment(canonical(dict(facts), floats=False))
    for seq, body in enumerate(bodies, first):
        digest = sha256(body).hexdigest()
        # The keys are in RFC 8785's order.
        yield _dumps({"at": at, "body": digest, "facts": shared, "kind": kind, "seq": seq, "v": VERSION})


def canonical(value: dict[str, Any], *, floats: bool) -> bytes:
    """Encodes a value as RFC 8785 JSON. Raises `ValueError` for a value that it cannot hold."""
    if _is_plain(value):
        return _dumps(value)
    encoded = rfc8785.dumps(value)
    if not floats:
        json.loads(encoded, parse_float=_refuse_float)
    return encoded


def holds_nul(encoded: bytes) -> bool:
    return b"\\u0000" in encoded.replace(b"\\\\", b"")


def _dumps(value: dict[str, Any]) -> bytes:
    try:
        encoded = orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError as error:
        raise ValueError(error) from error
    # A copy, since orjson leaves kilobytes of spare room in what it returns.
    return bytes(memoryview(encoded))


def _is_plain(value: object) -> bool:
    """Whether orjson, which is many times quicker, writes this just as RFC 8785 does."""
    if isinstance(value, dict):
        if not "".join(value).isascii():
            return False
        value = value.values()
    elif not isinstance(value, list):
        return abs(value) < 2**53 if isinstance(value, int) else isinstance(value, str) or value is None
    for part in value:
        if type(part) is not str and part is not False and part != [] and not _is_plain(part):
            return False
    return True


def _refuse_float(number: str) -> NoReturn:
    raise ValueError(f"{number} is not an integer")
