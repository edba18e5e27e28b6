"""A cell of references: any number of links, or prose in place of one."""

import re
from collections.abc import Iterable, Mapping

from evaluations.sheets.reading.grid import Cell

# A link ends where the next begins, but one inside another (as in a web archive's) is part of it.
_URL = r"https?://(?:(?![;,|]https?://|\]\()[^\s<>\"“”])+"
_LINK = re.compile(rf"({_URL})(?: \(archived: ({_URL})\))?", re.IGNORECASE)


def _trimmed(url: str) -> str:
    """The link without the punctuation of the sentence around it."""
    end = len(url)
    unopened = {")": url.count(")") - url.count("("), "]": url.count("]") - url.count("[")}
    while (last := url[end - 1]) in ".,;:!'" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return url[:end]


def read_references(cell: Cell) -> tuple[list[dict[str, str]], str]:
    """The links, and the cell's text if it says more than they do."""
    links = [{"url": _trimmed(url), "archived": archived} for url, archived in _LINK.findall(cell.text)]
    if _LINK.fullmatch(cell.link) and not links:
        links = [{"url": cell.link, "archived": ""}]
    says_more = any(character.isalpha() for character in _LINK.sub("", cell.text))
    return links, cell.text if says_more else ""


def written_references(links: Iterable[Mapping[str, str]]) -> str:
    return "\n".join(
        f"{link['url']} (archived: {link['archived']})" if link.get("archived") else link["url"]
        for link in links
    )
