"""A body may be gone only if a later entry redacts it, and must be gone if one does."""

from msgspec import convert

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.leaves import BadEntry, Broken, Leaf, Rule, read_body
from ledger.formats import kinds


class Redactions:
    def __init__(self) -> None:
        # From an entry whose body is gone to the entry that its marker cites, until the replay reaches it.
        self.awaited: dict[int, int] = {}
        # From a redacted entry to the public reason.
        self.reasons: dict[int, str] = {}

    def rules(self) -> dict[str, Rule]:
        return {kinds.REDACTED: self.confirm}

    def targets(self) -> set[int]:
        """Every entry whose body is gone."""
        return self.reasons.keys() | self.awaited.keys()

    def confirm(self, leaf: Leaf, body: bytes | None) -> None:
        target = convert(leaf.facts, kinds.RedactedFacts)["entry"]
        if not 0 <= target < leaf.seq:
            raise Broken(f"redacts entry {target}, which does not come before it")
        if target in self.reasons:
            raise Broken(f"redacts entry {target} a second time")
        if target not in self.awaited:
            raise BadEntry(target, f"is not marked as redacted, though entry {leaf.seq} redacts it")
        if self.awaited[target] != leaf.seq:
            raise self.unfounded(target)
        del self.awaited[target]
        self.reasons[target] = read_body(body, facts.ReasonText).reason

    def unfounded(self, seq: int) -> BadEntry:
        return BadEntry(
            seq, f"has no body, and entry {self.awaited[seq]}, which it cites, does not redact it"
        )
