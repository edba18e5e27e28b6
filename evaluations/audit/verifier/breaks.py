"""The places where a log was continued under a new key."""

from dataclasses import dataclass

from msgspec import convert

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.leaves import Broken, Leaf, Rule, read_body
from ledger.errors import Invalid
from ledger.formats import kinds
from ledger.formats.notes import Checkpoint, VerifierKey, from_base64


@dataclass(frozen=True)
class Break:
    seq: int
    old_key: VerifierKey
    key: VerifierKey
    last_checkpoint: Checkpoint
    reason: str


class Breaks:
    def __init__(self) -> None:
        self.found: list[Break] = []

    def rules(self) -> dict[str, Rule]:
        return {kinds.CONTINUED: self._continue}

    def _continue(self, leaf: Leaf, body: bytes | None) -> None:
        stated = convert(leaf.facts, kinds.ContinuedFacts)
        last = stated["last_checkpoint"]
        try:
            old_key, key = VerifierKey.parse(stated["old_key"]), VerifierKey.parse(stated["key"])
            checkpoint = Checkpoint(old_key.name, last["size"], from_base64(last["root"]))
        except Invalid as error:
            raise Broken(f"is malformed: {str(error).rstrip('.')}") from None
        if (stated["old_origin"], stated["origin"]) != (old_key.name, key.name) or checkpoint.size < 0:
            raise Broken("contradicts itself")
        if self.found and self.found[-1].key != old_key:
            raise Broken(
                f"continues from another key than the one that entry {self.found[-1].seq} brought in"
            )
        if key.name in (old_key.name, *(earlier.old_key.name for earlier in self.found)):
            raise Broken(f"continues the log as {key.name}, an origin that has been used before")
        reason = read_body(body, facts.ReasonText).reason
        self.found.append(Break(leaf.seq, old_key, key, checkpoint, reason))
