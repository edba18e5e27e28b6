"""Erasing the texts of lines for good, while their verdicts stay."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from evaluations.outcomes.models import Erasure, Stream
from evaluations.outcomes.streams import store
from evaluations.outcomes.streams.announcing import announce
from evaluations.outcomes.streams.erasing import erase_texts
from evaluations.outcomes.streams.lines import Span, decode_facts, is_redacted, marks, spans_of, texts_of
from evaluations.rules import checked_reason
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.moved import moved_names
from ledger.redacting import scrub_after_commit
from ledger.writing import action

# More would not fit in one leaf.
SPANS_AN_ENTRY = 1000

moved_names(__name__, erase_batch_of_entry="evaluations.outcomes.streams.erasing:erase_batch_of_entry")


def find_lines(
    stream: Stream, *, numbers: str = "", containing: str = "", in_tasks_too: bool = False
) -> Iterator[tuple[int, bytes]]:
    """Lines that still have their texts, by numbers such as `3, 10-20`, by a piece of text, or by both."""
    if not (numbers.strip() or containing):
        raise Refused(_("Give the numbers of the lines, or a piece of their text."))
    chosen = marks(_parse_spans(numbers, stream.lines) or [(1, stream.lines)], stream.lines)
    wanted = containing.casefold()

    def searched(line: bytes) -> str:
        return f"{decode_facts(line).task}\n{texts_of(line)}" if in_tasks_too else texts_of(line)

    return (
        (number, line)
        for number, line in enumerate(store.read_lines(stream.pk, 1, stream.lines), 1)
        if chosen[number] and not is_redacted(line) and (not wanted or wanted in searched(line).casefold())
    )


def _parse_spans(typed: str, lines: int) -> list[Span]:
    spans = []
    for part in re.sub(r"\s*[-–]\s*", "-", typed).replace(",", " ").split():
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= lines:
            raise Refused(
                _("“%(part)s” names no lines. Write numbers from 1 to %(last)d, as in: 3, 10-20")
                % {"part": part[:40], "last": lines}
            )
        spans.append((first, last))
    return spans


def redact_lines(
    *,
    actor: Actor,
    stream: Stream,
    reason: str,
    numbers: str = "",
    containing: str = "",
    in_tasks_too: bool = False,
) -> int:
    """Returns how many lines lost their texts. The database's files are rewritten after the commit."""
    actor.require_editor()
    reason = checked_reason(reason)
    stream.refresh_from_db()
    found = find_lines(stream, numbers=numbers, containing=containing, in_tasks_too=in_tasks_too)
    spans = spans_of(number for number, _line in found)
    if not spans:
        raise Refused(_("No such line has any text left to redact."))
    with action():
        for start in range(0, len(spans), SPANS_AN_ENTRY):
            some = spans[start : start + SPANS_AN_ENTRY]
            Erasure.objects.create(stream=stream, actor=actor.handle, spans=some, reason=reason)
        erase_texts(stream, spans)
        announce(stream)
        scrub_after_commit()
    return sum(last - first + 1 for first, last in spans)
