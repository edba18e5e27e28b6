"""Finding other copies of a text, since a redaction erases only the entries that it names."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nsmallest
from typing import Any

from django.db.models import Model, QuerySet

from evaluations.audit.descriptions.sentences import describe
from evaluations.audit.holdings import HOLDINGS
from evaluations.audit.isolation import one_moment
from evaluations.carried_text import checks_in
from ledger.models import Entry
from ledger.reading import log_size
from ledger.records import attachments, records
from methodology.checklist import checklist_of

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
    # The ids of the items whose note or evidence holds it.
    items: tuple[str, ...] = ()

    @property
    def is_shared_link(self) -> bool:
        """Whether all that the entry shares is a link, which its own note may well cite."""
        return _is_link(self.passage)


def _is_link(text: str) -> bool:
    return re.fullmatch(r"https?://\S+", text) is not None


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
    """The texts that are long enough to search for, the longest first, and links last."""
    searched = (text for text in texts if len(text) >= SHORTEST_PASSAGE)
    return sorted(searched, key=lambda text: (_is_link(text), -len(text)))


def entries_holding(wanted: Collection[str], *, but: int = -1, sealed_too: bool = False) -> list[Repeat]:
    """The entries that hold any of these texts, in any letter case. Those that share only a link come last.

    Only the operator may search sealed entries, because a match can reveal an answer.
    """
    found = _repeats(wanted, but, sealed_too) if wanted else []
    with one_moment():
        return nsmallest(MAX_REPEATS, found, key=lambda repeat: repeat.is_shared_link)


def _repeats(wanted: Collection[str], but: int, sealed_too: bool) -> Iterator[Repeat]:
    spellings = {json.dumps(text.casefold(), ensure_ascii=False)[1:-1]: text for text in wanted}
    rows = _with_bodies(sealed_too=sealed_too).exclude(seq=but).values_list("seq", "kind", "body__content")
    for seq, kind, file in _searched_files(withheld_too=sealed_too):
        if seq != but and (passage := _first_within(wanted, json.loads(file))):
            yield Repeat(seq, kind, passage)
    for seq, kind, content in rows.iterator():
        # Searching the raw bytes first means that few bodies need parsing.
        raw = bytes(content).decode().casefold()
        likely = [text for spelling, text in spellings.items() if spelling in raw]
        if likely and (passage := _first_within(likely, body := json.loads(bytes(content)))):
            items = (item for item, said in checks_in(body).items() if _first_within([passage], said))
            yield Repeat(seq, kind, passage, tuple(items))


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


def places_of(repeats: Sequence[Repeat]) -> list[tuple[Repeat, str]]:
    """Each with where it stands, in words: the kind of entry, its agent and its items."""
    entries = Entry.objects.in_bulk([repeat.seq for repeat in repeats])
    checklist_for = cache(checklist_of)
    places = []
    for repeat, described in zip(repeats, describe([entries[each.seq] for each in repeats]), strict=True):
        words = [described.label, str(described.evaluation or described.entry.facts.get("agent", ""))]
        if described.evaluation:
            items = checklist_for(described.evaluation.version).items
            words += [items[key].title for key in repeat.items]
        places.append((repeat, " · ".join(filter(None, words))))
    return places


def drafts_holding(wanted: Collection[str]) -> list[Model]:
    """The unpublished rows that hold any of these texts. Graders' private drafts are not searched."""
    return [
        row
        for holding in HOLDINGS
        if holding.edited is None
        for row in holding.rows().filter(held_by=None)
        if _first_within(wanted, [getattr(row, name) for name in holding.fields])
    ]
