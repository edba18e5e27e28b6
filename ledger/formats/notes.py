"""Ed25519 keys and signed notes (c2sp.org/signed-note), and checkpoints (c2sp.org/tlog-checkpoint)."""

import base64
import re
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from ledger.errors import Invalid
from ledger.formats.merkle import HASH_SIZE

ED25519 = b"\x01"
KEY_SIZE = 32
PRIVATE_PREFIX = "PRIVATE+KEY+"
DECIMAL = r"0|[1-9][0-9]{0,18}"
NAME = r"[^\s+\x00-\x1f\x7f-\x9f\ud800-\udfff]+"
KEY = re.compile(rf"({NAME})\+([0-9a-f]{{8}})\+(\S+)")
SIGNATURE = re.compile(rf"— ({NAME}) (\S+)\n")
NOTE = re.compile(rf"(?P<text>(?:[^\x00-\x1f]+\n)+)\n(?P<signatures>(?:{SIGNATURE.pattern})+)")
CHECKPOINT = re.compile(rf"(.+)\n({DECIMAL})\n(.+)\n")


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def from_base64(text: str) -> bytes:
    """Decodes base64. It accepts only the canonical spelling, so that any altered character is noticed."""
    try:
        data = base64.b64decode(text, validate=True)
        if to_base64(data) == text:
            return data
    except ValueError:
        pass
    raise Invalid(f"{text[:60]!r} is not base64.")


@dataclass(frozen=True)
class VerifierKey:
    """A log's public key. Its name is the log's origin, and `str` gives `name+id+key`."""

    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        name, key_id, public = _split_key(text.strip())
        key = cls(name, public)
        if key.id != key_id:
            raise Invalid("The key's id does not match its name and value.")
        return key

    @property
    def id(self) -> bytes:
        return sha256(self.name.encode() + b"\n" + ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{to_base64(ED25519 + self.public)}"


@dataclass(frozen=True)
class SigningKey:
    name: str
    seed: bytes = field(repr=False)

    @classmethod
    def generate(cls, name: str) -> Self:
        if not re.fullmatch(NAME, name):
            raise Invalid(f"{name!r} cannot name a log. Use no space or plus sign, as in example.org/log.")
        return cls(name, Ed25519PrivateKey.generate().private_bytes_raw())

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _key_id, seed = _split_key(text.strip().removeprefix(PRIVATE_PREFIX))
        return cls(name, seed)

    def encode(self) -> str:
        """The secret, as Go's `note` package writes it."""
        return f"{PRIVATE_PREFIX}{self.name}+{self.verifier.id.hex()}+{to_base64(ED25519 + self.seed)}"

    @cached_property
    def verifier(self) -> VerifierKey:
        private = Ed25519PrivateKey.from_private_bytes(self.seed)
        return VerifierKey(self.name, private.public_key().public_bytes_raw())

    def sign(self, text: str) -> bytes:
        signature = Ed25519PrivateKey.from_private_bytes(self.seed).sign(text.encode())
        return f"{text}\n— {self.name} {to_base64(self.verifier.id + signature)}\n".encode()


@dataclass(frozen=True)
class Checkpoint:
    origin: str
    size: int
    root: bytes

    def sign(self, key: SigningKey) -> bytes:
        return key.sign(f"{self.origin}\n{self.size}\n{to_base64(self.root)}\n")

    @classmethod
    def parse_unverified(cls, note: bytes) -> Self:
        """Reads a signed checkpoint without checking its signature."""
        lines = CHECKPOINT.match(_split_note(note)["text"])
        if not lines or len(root := from_base64(lines[3])) != HASH_SIZE:
            raise Invalid("The checkpoint must start with three lines: an origin, a size and a root hash.")
        return cls(lines[1], int(lines[2]), root)

    @classmethod
    def verify(cls, note: bytes, key: VerifierKey) -> Self:
        """Reads a checkpoint that this key signed. Other signatures, such as witnesses', are ignored."""
        checkpoint = cls.parse_unverified(note)
        if checkpoint.origin != key.name:
            raise Invalid(f"The checkpoint is of the log {checkpoint.origin!r}, but the key of {key.name!r}.")
        parts = _split_note(note)
        signed = [(name, from_base64(value)) for name, value in SIGNATURE.findall(parts["signatures"])]
        signatures = [value[4:] for name, value in signed if (name, value[:4]) == (key.name, key.id)]
        if not signatures:
            raise Invalid(f"The checkpoint bears no signature by the key {key}.")
        try:
            for signature in signatures:
                Ed25519PublicKey.from_public_bytes(key.public).verify(signature, parts["text"].encode())
        except InvalidSignature:
            raise Invalid("The checkpoint's signature is not valid.") from None
        return checkpoint


def _split_key(text: str) -> tuple[str, bytes, bytes]:
    parts = KEY.fullmatch(text)
    if not parts:
        raise Invalid("A key has three parts, as in example.org/log+1a2b3c4d+AbCd….")
    value = from_base64(parts[3])
    if value[:1] != ED25519 or len(value) != 1 + KEY_SIZE:
        raise Invalid("The key is not an Ed25519 key.")
    return parts[1], bytes.fromhex(parts[2]), value[1:]


def _split_note(note: bytes) -> re.Match[str]:
    try:
        parts = NOTE.fullmatch(note.decode())
    except UnicodeDecodeError:
        raise Invalid("The checkpoint is not UTF-8 text.") from None
    if not parts:
        raise Invalid("The checkpoint is not a signed note: some lines, a blank line, then signatures.")
    return parts
