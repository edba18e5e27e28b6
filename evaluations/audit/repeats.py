"""Finding other copies of a text, since a redaction erases only the entries that it names."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db.models import Model, QuerySet

from evaluations.audit.holdings import HOLDINGS
from ledger.models import Entry
from ledger.reading import log_size
from ledger.records import attachments, records

# The keys of a body that are not worth searching: ids, codes, handles, and words that many entries share.
NOT_PROSE = frozenset({"actor", "salt", "id", "provenance", "trial"}).union(
    *(each.codes for each in records().values())
)
# Shorter texts, such as "Yes.", recur by chance.
SHORTEST_PASSAGE = 8
MAX_REPEATS = 100


@dataclass(frozen=True)
class Repeat:
    seq: int
    kind: str
    passage: str


def prose_of(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (text for key, part in value.items() if key not in NOT_PROSE for text in prose_of(part))
    elif isinstance(value, list):
        yield from (text for part in value for text in prose_of(part))
    elif isinstance(value, str) and value:
        yield value


def _with_bodies(*, sealed_too: bool) -> QuerySet[Entry]:
    entries = Entry.objects.with_withholding(log_size()).filter(body__isnull=False).order_by("seq")
    return entries if sealed_too else entries.filter(is_sealed=False)


def texts_of(seq: int, *, sealed_too: bool = False) -> list[str]:
    content = _with_bodies(sealed_too=sealed_too).filter(seq=seq).values_list("body__content").first()
    return list(dict.fromkeys(prose_of(json.loads(bytes(content[0]))))) if content else []


def passages(texts: Collection[str]) -> list[str]:
    """The texts that are long enough to search for, the longest first."""
    return sorted((text for text in texts if len(text) >= SHORTEST_PASSAGE), key=len, reverse=True)


def entries_holding(wanted: Collection[str], *, but: int = -1, sealed_too: bool = False) -> list[Repeat]:
    """The entries that hold any of these texts, in any letter case.

    Only the operator may search sealed entries, because a match can reveal an answer.
    """
    return list(islice(_repeats(wanted, but, sealed_too), MAX_REPEATS)) if wanted else []


def _repeats(wanted: Collection[str], but: int, sealed_too: bool) -> Iterator[Repeat]:
    spellings = {json.dumps(text.casefold(), ensure_ascii=False)[1:-1]: text for text in wanted}
    rows = _with_bodies(sealed_too=sealed_too).exclude(seq=but).values_list("seq", "kind", "body__content")
    for seq, kind, content in _searched_files(withheld_too=sealed_too):
        if seq != but and (passage := _first_within(wanted, json.loads(content))):
            yield Repeat(seq, kind, passage)
    for seq, kind, content in rows.iterator():
        # Searching the raw bytes first means that few bodies need parsing.
        raw = bytes(content).decode().casefold()
        likely = [text for spelling, text in spellings.items() if spelling in raw]
        if likely and (passage := _first_within(likely, json.loads(bytes(content)))):
            yield Repeat(seq, kind, passage)


def _searched_files(*, withheld_too: bool) -> Iterator[tuple[int, str, bytes]]:
    for record, attachment in attachments():
        if attachment.is_searched:
            rows = QuerySet[Any](record.model) if withheld_too else record.public_files(log_size())
            for seq in rows.order_by("entry").values_list("entry", flat=True):
                if content := b"".join(attachment.read(seq)):
                    yield seq, record.kind, content


def _first_within(wanted: Collection[str], value: object) -> str | None:
    prose = "\0".join(prose_of(value)).casefold()
    return next((text for text in wanted if text.casefold() in prose), None)


def drafts_holding(wanted: Collection[str]) -> list[Model]:
    """The unpublished rows that hold any of these texts. Graders' private drafts are not searched."""
    return [
        row
        for holding in HOLDINGS
        if holding.edited is None
        for row in holding.rows().filter(held_by=None)
        if _first_within(wanted, [getattr(row, name) for name in holding.fields])
    ]
