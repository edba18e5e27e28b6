"""Writing an entry's leaf and body, as RFC 8785 JSON."""

import json
import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NoReturn

import orjson
import rfc8785

VERSION = 1
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


def encode_body(prose: Mapping[str, Any], actor: str) -> bytes:
    """Encodes a body with its actor and a salt. The salt stops anyone guessing a body from its hash."""
    return canonical({**prose, "actor": actor, "salt": secrets.token_hex(16)}, floats=True)


def encode_leaf(*, seq: int, kind: str, at: str, facts: Mapping[str, Any], body: bytes) -> bytes:
    digest = sha256(body).hexdigest()
    leaf = {"at": at, "body": digest, "facts": dict(facts), "kind": kind, "seq": seq, "v": VERSION}
    return canonical(leaf, floats=False)


def canonical(value: dict[str, Any], *, floats: bool) -> bytes:
    """Encodes a value as RFC 8785 JSON. Raises `ValueError` for a value that it cannot hold."""
    if _is_plain(value):
        try:
            return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
        except orjson.JSONEncodeError as error:
            raise ValueError(error) from error
    encoded = rfc8785.dumps(value)
    if not floats:
        json.loads(encoded, parse_float=_refuse_float)
    return encoded


def holds_nul(encoded: bytes) -> bool:
    return b"\\u0000" in encoded.replace(b"\\\\", b"")


def _is_plain(value: object) -> bool:
    """Whether orjson, which is many times quicker, writes this just as RFC 8785 does."""
    if isinstance(value, str) or value is None:
        return True
    if isinstance(value, int):
        return abs(value) < 2**53
    if isinstance(value, dict):
        return "".join(value).isascii() and all(map(_is_plain, value.values()))
    return isinstance(value, list) and all(map(_is_plain, value))


def _refuse_float(number: str) -> NoReturn:
    raise ValueError(f"{number} is not an integer")
