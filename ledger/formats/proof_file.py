"""`.tlog-proof` files (c2sp.org/tlog-proof): one entry's inclusion, to be checked offline."""

import re
from dataclasses import dataclass
from typing import Self

from ledger.errors import Invalid
from ledger.formats import merkle
from ledger.formats.notes import DECIMAL, Checkpoint, VerifierKey, from_base64, to_base64

HEADER = "c2sp.org/tlog-proof@v1"
PROOF = re.compile(
    rf"{re.escape(HEADER)}\n(?:extra [!-~]*\n)?index ({DECIMAL})\n((?:[!-~]+\n)*)\n(.+)".encode(), re.DOTALL
)


@dataclass(frozen=True)
class ProofFile:
    index: int
    hashes: list[bytes]
    signed_checkpoint: bytes

    @classmethod
    def parse(cls, data: bytes) -> Self:
        parts = PROOF.fullmatch(data)
        if not parts:
            raise Invalid(f"This is not a {HEADER} file.")
        return cls(int(parts[1]), [from_base64(line) for line in parts[2].decode().split()], parts[3])

    def encode(self) -> bytes:
        lines = [HEADER, f"index {self.index}", *map(to_base64, self.hashes), "", ""]
        return "\n".join(lines).encode() + self.signed_checkpoint

    def verify(self, leaf: bytes, key: VerifierKey) -> Checkpoint:
        checkpoint = Checkpoint.verify(self.signed_checkpoint, key)
        merkle.check_inclusion(
            index=self.index,
            size=checkpoint.size,
            hashed_leaf=merkle.leaf_hash(leaf),
            proof=self.hashes,
            root=checkpoint.root,
        )
        return checkpoint
