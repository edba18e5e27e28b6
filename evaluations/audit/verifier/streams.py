"""Outcome streams: the rules of their entries, and a recount of their lines."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, MsgspecError, convert

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.catalogue import Catalogue
from evaluations.audit.verifier.leaves import BadEntry, Broken, Leaf, Rule, read_body
from evaluations.outcomes.limits import MAX_STREAM_LINES
from evaluations.outcomes.streams.lines import Span, Tally, checked_verdict, is_redacted, marks
from ledger.formats import kinds

LINES_REDACTED = "lines.redacted"
Positive = Annotated[int, Meta(ge=1, le=MAX_STREAM_LINES)]
# The kind and facts of each entry that comes, or is due to come, after those that were replayed.
Later = Callable[[], Iterable[tuple[str, Mapping[str, Any]]]]


class OfStream(facts.OfAgent):
    stream: str


class Opened(OfStream):
    supplier: Literal["maker", "index"]


class Counted(OfStream):
    first: Positive
    total: Positive
    passed: int
    hash: str


class Erased(OfStream):
    spans: list[tuple[Positive, Positive]]


class Erasure(NamedTuple):
    seq: int
    spans: list[Span]
    reason: str


@dataclass
class Stream:
    lines: int = 0
    batches: dict[int, Counted] = field(default_factory=dict)
    erasures: list[Erasure] = field(default_factory=list)
    standing_claims: set[int] = field(default_factory=set)
    refusals: int = 0

    def erasures_since(self, size: int, reasons: Mapping[int, str]) -> list[Erasure]:
        """The erasures that a log of this size lacks. `reasons` has each redacted entry's reason."""
        whole = [Erasure(seq, [_span(self, seq)], reasons[seq]) for seq in self.batches if seq in reasons]
        return [erasure for erasure in self.erasures + whole if erasure.seq >= size]


def lines_path(seq: int) -> str:
    return f"outcomes/{seq}.jsonl"


class Streams:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        # By agent and name.
        self.found: dict[tuple[str, str], Stream] = {}

    def rules(self) -> dict[str, Rule]:
        return {
            "stream.published": self._open,
            "batch.published": self._add,
            "upload.refused": self._refuse,
            LINES_REDACTED: self._erase,
            "claim.recorded": self._claim,
            "claim.withdrawn": self._withdraw,
        }

    def _open(self, leaf: Leaf, body: bytes | None) -> None:
        opened = convert(leaf.facts, Opened)
        if opened.agent not in self._catalogue.names:
            raise Broken(f"names the agent {opened.agent}, which has not been registered")
        if (opened.agent, opened.stream) in self.found:
            raise Broken("publishes a stream a second time")
        self.found[opened.agent, opened.stream] = Stream()

    def _subject(self, leaf: Leaf) -> Stream:
        named = convert(leaf.facts, OfStream)
        if (named.agent, named.stream) not in self.found:
            raise Broken("names a stream that has not been published")
        return self.found[named.agent, named.stream]

    def _add(self, leaf: Leaf, body: bytes | None) -> None:
        stream, batch = self._subject(leaf), convert(leaf.facts, Counted)
        if batch.first != stream.lines + 1:
            raise Broken(f"begins at line {batch.first} of a stream that has {stream.lines}")
        stream.batches[leaf.seq] = batch
        stream.lines += batch.total

    def _refuse(self, leaf: Leaf, body: bytes | None) -> None:
        self._subject(leaf).refusals += 1

    def _erase(self, leaf: Leaf, body: bytes | None) -> None:
        stream, spans = self._subject(leaf), convert(leaf.facts, Erased).spans
        if not all(first <= last <= stream.lines for first, last in spans):
            raise Broken("redacts lines that its stream does not have")
        stream.erasures.append(Erasure(leaf.seq, spans, read_body(body, facts.ReasonText).reason))

    def _claim(self, leaf: Leaf, body: bytes | None) -> None:
        self._subject(leaf).standing_claims.add(leaf.seq)

    def _withdraw(self, leaf: Leaf, body: bytes | None) -> None:
        standing, claim = self._subject(leaf).standing_claims, convert(leaf.facts.get("entry"), int)
        if claim not in standing:
            raise Broken("withdraws a claim that does not stand")
        standing.remove(claim)

    def recount(
        self, read: Callable[[int], Iterable[bytes]], redacted: Collection[int], later: Later
    ) -> None:
        """Checks each batch's lines, which `read` gives. `redacted` holds the entries that have no body."""
        for name, stream in self.found.items():
            spans = [span for erasure in stream.erasures for span in erasure.spans]
            due = marks(
                spans + [_span(stream, seq) for seq in redacted if seq in stream.batches], stream.lines
            )
            for seq, batch in stream.batches.items():
                # A live site may redact while it is being read, so this is asked only once it is needed.
                excused = cache(lambda name=name: self._excused(name, later))
                try:
                    _recount(batch, read(seq), due, excused)
                except Broken as fault:
                    raise BadEntry(seq, f"does not agree with {lines_path(seq)}: {fault}") from None

    def _excused(self, name: tuple[str, str], later: Later) -> bytearray:
        stream, spans = self.found[name], []
        for kind, stated in later():
            if kind == LINES_REDACTED and (stated.get("agent"), stated.get("stream")) == name:
                spans += convert(stated, Erased).spans
            elif kind == kinds.REDACTED and stated.get("entry") in stream.batches:
                spans.append(_span(stream, stated["entry"]))
        return marks(spans, stream.lines)


def _span(stream: Stream, seq: int) -> Span:
    batch = stream.batches[seq]
    return batch.first, batch.first + batch.total - 1


def _recount(
    batch: Counted, lines: Iterable[bytes], due: bytearray, excused: Callable[[], bytearray]
) -> None:
    tally, stray = Tally(), None
    for number, line in enumerate(lines, batch.first):
        if tally.total == batch.total:
            raise Broken(f"it has more than {batch.total} lines")
        line = line.removesuffix(b"\n")
        try:
            tally.add(line, checked_verdict(line))
            if due[number] and not is_redacted(line):
                raise Broken(f"line {number} of the stream was redacted, yet still has its texts")
            if not due[number] and is_redacted(line) and not excused()[number]:
                stray = stray or number
        except (MsgspecError, ValueError, TypeError, RecursionError) as error:
            raise Broken(f"line {number} of the stream is malformed ({error})") from None
    if (tally.passed, tally.total) != (batch.passed, batch.total):
        raise Broken(f"{tally.passed} of {tally.total} lines pass, and not {batch.passed} of {batch.total}")
    if tally.hash != batch.hash:
        raise Broken("a verdict, time, task or text has been altered")
    if stray:
        raise Broken(f"line {stray} of the stream has lost its texts, and no entry redacts it")
