"""Tiles and entry bundles (c2sp.org/tlog-tiles): their paths and their bytes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from ledger.errors import Invalid
from ledger.formats.merkle import HASH_SIZE, Subtree

HEIGHT = 8
WIDTH = 1 << HEIGHT
MAX_LEAF_SIZE = 0xFFFF
# The level of an entry bundle, which holds the leaves that the same tile of level 0 hashes.
ENTRIES = -1
PATH = re.compile(r"tile/(entries|[0-7])/((?:x[0-9]{3}/){0,6}[0-9]{3})(?:\.p/([0-9]{1,3}))?")


class Tile(NamedTuple):
    level: int
    number: int
    width: int = WIDTH

    @classmethod
    def in_tree(cls, level: int, number: int, size: int) -> Self:
        """The tile, with the width that it has in a tree of this size."""
        return cls(level, number, min(WIDTH, (size >> _height(level)) - number * WIDTH))

    @classmethod
    def parse(cls, path: str) -> Self:
        if parts := PATH.fullmatch(path):
            level = ENTRIES if parts[1] == "entries" else int(parts[1])
            tile = cls(level, int(re.sub("[x/]", "", parts[2])), int(parts[3] or WIDTH))
            if 0 < tile.width <= WIDTH and tile.path == path:
                return tile
        raise Invalid(f"{path!r} is not the path of a tile.")

    @property
    def path(self) -> str:
        *leading, last = f"{self.number:,}".split(",")
        number = "".join(f"x{group:0>3}/" for group in leading) + f"{last:0>3}"
        partial = f".p/{self.width}" if self.width < WIDTH else ""
        return f"tile/{'entries' if self.level == ENTRIES else self.level}/{number}{partial}"

    @property
    def span(self) -> range:
        """The numbers of the entries under this tile."""
        first, height = self.number * WIDTH, _height(self.level)
        return range(first << height, (first + self.width) << height)

    @property
    def subtrees(self) -> list[Subtree]:
        height = _height(self.level)
        return [Subtree(start, height) for start in self.span[:: 1 << height]]


def _height(level: int) -> int:
    return HEIGHT * max(level, 0)


def levels(size: int) -> range:
    """The levels at which a tree of this size has hash tiles."""
    return range(-(-size.bit_length() // HEIGHT))


def tiles_at(level: int, size: int) -> Iterator[Tile]:
    for number in range(-(-(size >> _height(level)) // WIDTH)):
        yield Tile.in_tree(level, number, size)


def all_tiles(size: int) -> Iterator[Tile]:
    """Every entry bundle and hash tile that a checkpoint of this size needs."""
    for level in (ENTRIES, *levels(size)):
        yield from tiles_at(level, size)


def encode_bundle(leaves: Iterable[bytes]) -> bytes:
    return b"".join(len(leaf).to_bytes(2) + leaf for leaf in leaves)


def split_bundle(data: bytes) -> list[bytes]:
    """Splits a bundle into leaves. Bytes that are left over become one more leaf, so that a check fails."""
    leaves, end, size = [], 0, len(data)
    while end + 2 <= size:
        start = end + 2
        end = start + (data[end] << 8 | data[end + 1])
        leaves.append(data[start:end])
    if end != size:
        leaves.append(data[end:])
    return leaves


def split_hashes(data: bytes) -> list[bytes]:
    return [data[start : start + HASH_SIZE] for start in range(0, len(data), HASH_SIZE)]
