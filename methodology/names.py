"""Ids from names, and finding a thing by the name that someone typed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from ledger.errors import Refused

Thing = TypeVar("Thing")

MAX_ID_LENGTH = 100
_SPACING_AND_HYPHENS = re.compile(r"[\s_\-\u00ad\u200b\u2010-\u2015\u2212]+")


def comparable(name: str) -> str:
    """The name with case, spacing and hyphens ignored."""
    return _SPACING_AND_HYPHENS.sub("", unicodedata.normalize("NFKC", name).casefold())


def _is_wordlike(character: str) -> bool:
    # Combining marks count too: Devanagari and Thai write their vowels with them.
    return unicodedata.category(character)[0] in "LMN"


def slug_from(name: str) -> str:
    """Lower-case words in any script, joined by hyphens. Empty if the name has no letter or digit."""
    plain = unicodedata.normalize("NFKC", name).lower().replace("'", "").replace("’", "")
    words = "".join(character if _is_wordlike(character) else " " for character in plain).split()
    return "-".join(words)[: MAX_ID_LENGTH - 10].rstrip("-")


def unused_slug(name: str, taken: Iterable[str]) -> str:
    base = slug_from(name)
    if not base:
        raise Refused(f"“{name}” has no letter or digit to make an id from.")
    used, slug, number = taken if isinstance(taken, set) else set(taken), base, 1
    while slug in used:
        number += 1
        slug = f"{base}-{number}"
    return slug


def is_id(text: str) -> bool:
    """Whether the text is safe as one segment of a URL, and inside a comma-separated list."""
    return (
        0 < len(text) <= MAX_ID_LENGTH
        and _is_wordlike(text[0])
        and all(_is_wordlike(character) or character in "._-" for character in text)
    )


class Directory(Generic[Thing]):
    """Things by id or by name. An exact id wins; a name that fits several things is refused."""

    def __init__(self, noun: str, rows: Iterable[tuple[str, Iterable[str], Thing]]) -> None:
        self._noun = noun
        self._by_id: dict[str, Thing] = {}
        self._ids_by_name: dict[str, dict[str, str]] = {}
        for id_, names, thing in rows:
            self._by_id[id_] = thing
            for name in (*names, id_):
                self._ids_by_name.setdefault(comparable(name), {}).setdefault(id_, name)

    def by_id(self) -> dict[str, Thing]:
        return dict(self._by_id)

    def get(self, name: str) -> Thing | None:
        if name in self._by_id:
            return self._by_id[name]
        ids = list(self._ids_by_name.get(comparable(name), ()))
        if len(ids) > 1:
            raise Refused(f"“{name}” fits more than one {self._noun}: {', '.join(ids)}. Give its id.")
        return self._by_id[ids[0]] if ids else None

    def nearest(self, name: str, likeness: float = 0.4) -> list[tuple[str, str]]:
        """Up to three candidates, as (id, name). `likeness` is the least that counts, from 0 to 1."""
        candidates: dict[str, str] = {}
        for close in difflib.get_close_matches(
            comparable(name)[:200], self._ids_by_name, n=6, cutoff=likeness
        ):
            for id_, shown in self._ids_by_name[close].items():
                candidates.setdefault(id_, shown)
        return list(candidates.items())[:3]

    def find(self, name: str) -> Thing:
        thing = self.get(name)
        if thing is None:
            nearest = ", ".join(f"“{shown}”" for _, shown in self.nearest(name))
            raise Refused(
                f"No {self._noun} is called “{name}”." + (f" Nearest: {nearest}." if nearest else "")
            )
        return thing
