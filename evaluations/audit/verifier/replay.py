"""One pass over a log's entries, in order, checking each against its body and the rules of its kind."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256

import msgspec

from evaluations.audit.verifier.breaks import Breaks
from evaluations.audit.verifier.catalogue import Catalogue
from evaluations.audit.verifier.history import History
from evaluations.audit.verifier.leaves import BadEntry, Broken, Leaf, Rule, read_leaf
from evaluations.audit.verifier.redactions import Redactions
from evaluations.audit.verifier.responses import Responses
from evaluations.audit.verifier.sources import BODIES
from evaluations.audit.verifier.streams import Later, Streams, lines_path
from ledger.errors import Invalid
from ledger.formats import bodies

# Kinds that this release writes, and that no rule or score depends on.
PLAIN_KINDS = frozenset({"index.described"})


class Replay:
    """The state of a replay. Each part offers `rules()` for the kinds of entry that it follows."""

    def __init__(self) -> None:
        self.catalogue = Catalogue()
        self.history = History(self.catalogue)
        self.responses = Responses(self.history)
        self.streams = Streams(self.catalogue)
        self.redactions = Redactions()
        self.breaks = Breaks()
        parts = (self.catalogue, self.history, self.responses, self.streams, self.redactions, self.breaks)
        self.rules: dict[str, Rule] = {kind: rule for part in parts for kind, rule in part.rules().items()}
        self.size = 0
        self.sealed = 0
        self.unknown_kinds: Counter[str] = Counter()
        # Entries stamped earlier than the one before. A clock can be put back, so this is no fault.
        self.backdated: list[int] = []
        self._time = datetime.datetime.min.replace(tzinfo=datetime.UTC)

    def feed(self, leaves: Iterable[bytes], lines: Iterator[bytes]) -> None:
        """Takes the next leaves, and as many lines of `bodies.jsonl`. Raises `BadEntry`."""
        try:
            for data in leaves:
                self._take(read_leaf(data, self.size), next(lines, b""))
                self.size += 1
        except Broken as fault:
            raise BadEntry(self.size, fault) from None
        except (msgspec.MsgspecError, ValueError, OverflowError, RecursionError) as error:
            raise BadEntry(self.size, f"is malformed: {error}") from None

    def check_files(self, read: Callable[[str], Iterable[bytes]], later: Later) -> None:
        """Checks the attached files, after the last entry. `read` gives the lines of the file at a path."""
        self.streams.recount(lambda seq: read(lines_path(seq)), self.redactions.targets(), later)
        self.history.trials.judge_again(read, self.redactions.targets(), later)

    def _take(self, leaf: Leaf, line: bytes) -> None:
        if line[-1:] != b"\n":
            raise Broken(f"has no whole line in {BODIES}")
        stated = line[:-1]
        body = stated if sha256(stated).hexdigest() == leaf.body else None
        is_sealed = stated == bodies.SEALED
        if body is None and not is_sealed:
            self._await_redaction(leaf, stated)

        if rule := self.rules.get(leaf.kind):
            rule(leaf, body)
        elif leaf.kind not in PLAIN_KINDS:
            self.unknown_kinds[leaf.kind] += 1
        if is_sealed:
            self.history.accept_seal(leaf)
            self.sealed += 1
        if leaf.at < self._time:
            self.backdated.append(leaf.seq)
        self._time = leaf.at

    def _await_redaction(self, leaf: Leaf, stated: bytes) -> None:
        if stated in (bodies.MISSING, b""):
            raise Broken("has lost its body, and is neither sealed nor redacted")
        by = bodies.redacted_by(stated)
        if by is None:
            raise Broken("has a body that is not the one which its leaf names")
        self.redactions.awaited[leaf.seq] = by


def refuse_surplus(lines: Iterator[bytes], size: int) -> None:
    if next(lines, b""):
        raise Invalid(
            f"{BODIES} has more lines than the checkpoint's {size} entries. "
            "If a mirror was being updated, try again."
        )
