"""The log as it stood at one size: everything that is served, exported or audited."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from ledger import keystore, signing
from ledger.errors import Refused
from ledger.formats import bodies, merkle, tiles
from ledger.formats.notes import Checkpoint, VerifierKey
from ledger.formats.proof_file import ProofFile
from ledger.formats.tiles import Tile
from ledger.models import Entry, EntryQuerySet
from ledger.reading import log_size, public_key, root_at, stored_hashes
from ledger.remembering import remembered

ROWS_AT_ONCE = 2048
ROWS_IN_A_PIECE = 256


@dataclass(frozen=True)
class Snapshot:
    """The first `size` entries. They never change, so reading them needs no lock and no transaction.

    A later redaction can still erase a body: ask `is_overtaken()` after reading the bodies.
    """

    size: int = field(default_factory=log_size)

    @cached_property
    def key(self) -> VerifierKey:
        return public_key(self.size)

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.key.name, self.size, root_at(self.size))

    @cached_property
    def signed_checkpoint(self) -> bytes:
        """The checkpoint with its signature. Read it outside any transaction. Refuses if it cannot sign."""
        note = keystore.last_signed(self.key)
        if note and Checkpoint.parse_unverified(note) == self.checkpoint:
            return note
        return signing.sign(self.checkpoint)

    def tile(self, tile: Tile) -> bytes:
        if tile.span.stop > self.size:
            raise Refused(_("The log has not reached %(path)s.") % {"path": tile.path})
        if tile.level == tiles.ENTRIES:
            return tiles.encode_bundle(_leaves(tile.span))
        return b"".join(stored_hashes(tile.subtrees).values())

    def fetch(self, path: str) -> bytes:
        """The tile at this path. With it, a `TileReader` can audit the database itself."""
        return self.tile(Tile.parse(path))

    def proof(self, seq: int) -> ProofFile:
        return ProofFile(seq, merkle.prove_inclusion(seq, self.size, stored_hashes), self.signed_checkpoint)

    def leaves(self) -> Iterator[bytes]:
        for span in self._spans():
            yield from _leaves(span)

    def body_lines(self, span: range | None = None) -> Iterator[bytes]:
        """The lines of `bodies.jsonl`, without their line feeds. A sealed body becomes a marker."""
        for part in self._spans() if span is None else [span]:
            entries = _within(part).with_withholding(self.size)
            for content, is_sealed, by in entries.values_list("body__content", "is_sealed", "redacted_by"):
                if by is not None and (by < self.size or not is_sealed):
                    yield bodies.redacted_marker(by)
                elif is_sealed:
                    yield bodies.SEALED
                else:
                    yield bodies.MISSING if content is None else bytes(content)

    def bodies_file(self) -> Iterator[bytes]:
        """`bodies.jsonl`, in small pieces, since each slow download keeps a few in memory."""
        for span in self._spans(ROWS_IN_A_PIECE):
            yield b"".join(line + b"\n" for line in self.body_lines(span))

    def is_overtaken(self) -> bool:
        """Whether a later entry has erased one of these bodies, so that only a new snapshot would verify."""
        return Entry.objects.filter(redacts__lt=self.size, seq__gte=self.size).exists()

    def _spans(self, length: int = ROWS_AT_ONCE) -> Iterator[range]:
        for start in range(0, self.size, length):
            yield range(start, min(start + length, self.size))


@remembered
def published_checkpoint() -> bytes:
    """The checkpoint of the whole log or, while publishing has stopped, the last one signed."""
    snapshot = Snapshot()
    try:
        return snapshot.signed_checkpoint
    except Refused:
        if note := keystore.last_signed(snapshot.key):
            return note
        raise


def _within(span: range) -> EntryQuerySet:
    return Entry.objects.filter(seq__gte=span.start, seq__lt=span.stop).order_by("seq")


def _leaves(span: range) -> Iterator[bytes]:
    return map(bytes, _within(span).values_list("leaf", flat=True))
