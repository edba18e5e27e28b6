"""A stream's lines as they are stored and published, and the hash over a batch of them.

A line is one JSON object: its facts, then `_salt` and its texts. Redaction puts `_redacted`, the hash of
that second part, in its place. A batch's hash is over its lines in redacted form, so redaction keeps it.
"""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

import msgspec

from evaluations.outcomes.attempts import DETAILS, Attempt, Step

Span = tuple[int, int]

# Quotation marks within a JSON string are escaped, so this first occurs where the facts end.
BOUNDARY = b',"_'
SALT = b'salt":"'
RESERVED_KEYS = ("_salt", "_redacted", "(unknown keys)")
_REDACTED = re.compile(rb'redacted":"[0-9a-f]{64}"\}')


class Facts(msgspec.Struct, kw_only=True, omit_defaults=True, gc=False):
    ts: datetime | None = None
    task: str
    agent: str = ""
    passed: bool | None
    confidence: float | None = None
    steps: tuple[Step, ...] = ()


class _FactsAlone(Facts, forbid_unknown_fields=True, gc=False):
    pass


_encode = msgspec.json.Encoder().encode
_decode_facts_alone = msgspec.json.Decoder(_FactsAlone).decode
decode_facts = msgspec.json.Decoder(Facts).decode
decode_attempt = msgspec.json.Decoder(Attempt).decode


def encode_line(attempt: Attempt) -> bytes:
    facts = Facts(
        ts=attempt.ts,
        task=attempt.task,
        agent=attempt.agent,
        passed=attempt.passed,
        confidence=attempt.confidence,
        steps=attempt.steps,
    )
    texts = {"_salt": os.urandom(16).hex()}
    if attempt.goal:
        texts["goal"] = attempt.goal
    if attempt.why:
        texts["why"] = attempt.why
    texts |= {key: value for key in DETAILS if (value := getattr(attempt, key)) is not None}
    if attempt.extra:
        texts |= {key: value for key, value in attempt.extra.items() if key not in RESERVED_KEYS}
    return b"%b,%b" % (_encode(facts)[:-1], _encode(texts)[1:])


def redacted(line: bytes) -> bytes:
    facts, _, rest = line.partition(BOUNDARY)
    if not rest.startswith(SALT):
        return line
    return b'%b,"_redacted":"%b"}' % (facts, sha256(BOUNDARY + rest).hexdigest().encode())


def is_redacted(line: bytes) -> bool:
    return not line.partition(BOUNDARY)[2].startswith(SALT)


def texts_of(line: bytes) -> str:
    """All that a redaction would erase, to be searched or shown."""
    if is_redacted(line):
        return ""
    texts = msgspec.json.decode(b'{"_' + line.partition(BOUNDARY)[2])
    del texts["_salt"]
    return "\n".join(text if isinstance(text, str) else _encode(text).decode() for text in texts.values())


def checked_verdict(line: bytes) -> bool:
    """Checks the form of an exported line, and says if it passed. Raises ValueError on any other form."""
    head, _, rest = line.partition(BOUNDARY)
    facts = _decode_facts_alone(head + b"}")
    if not (rest.startswith(SALT) or _REDACTED.fullmatch(rest)):
        raise ValueError("it has neither salted texts nor their hash")
    if msgspec.structs.astuple(decode_facts(line)) != msgspec.structs.astuple(facts):
        raise ValueError("its texts restate its facts")
    return facts.passed is True


class Tally:
    """The counts and the hash of a batch."""

    def __init__(self) -> None:
        self.total = self.passed = 0
        self._hash = sha256()

    def add(self, line: bytes, passed: bool | None) -> None:
        self.total += 1
        self.passed += passed is True
        self._hash.update(redacted(line) + b"\n")

    @property
    def hash(self) -> str:
        return self._hash.hexdigest()


def marks(spans: Iterable[Span], lines: int) -> bytearray:
    """By line number: 1 for each line within a span."""
    marked = bytearray(lines + 1)
    for first, last in spans:
        marked[first : last + 1] = b"\1" * len(range(lines + 1)[first : last + 1])
    return marked


def spans_of(numbers: Iterable[int]) -> list[Span]:
    """Joins rising line numbers into (first, last) pairs."""
    spans: list[Span] = []
    for number in numbers:
        first = spans.pop()[0] if spans and spans[-1][1] == number - 1 else number
        spans.append((first, number))
    return spans
