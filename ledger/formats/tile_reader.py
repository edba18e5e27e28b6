"""Reading a tiled log, and checking every tile against the checkpoint's root."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from ledger.errors import Invalid
from ledger.formats import merkle, tiles
from ledger.formats.merkle import Subtree
from ledger.formats.notes import Checkpoint
from ledger.formats.tiles import ENTRIES, HEIGHT, WIDTH, Tile

# Takes a path such as `tile/0/000`, and raises `Refused` if there is nothing there.
Fetch = Callable[[str], bytes]


class TileReader:
    """Reads checked hashes and leaves. On a fault it raises `Invalid`, naming the tile or the entry.

    Reading `bundles()` to its end checks every tile of the tree, in constant memory.
    """

    def __init__(self, fetch: Fetch, checkpoint: Checkpoint) -> None:
        self._fetch = fetch
        self.size = checkpoint.size
        self._full_tile = lru_cache(maxsize=32)(self._read_full_tile)
        # The partial tiles on the right edge give the root; each full tile is checked against its parent.
        edge = [
            Tile.in_tree(level, self.size >> HEIGHT * (level + 1), self.size)
            for level in tiles.levels(self.size)
        ]
        self._edge = {tile: self._read_hashes(tile) for tile in edge if tile.width}
        if self.root(self.size) != checkpoint.root:
            paths = ", ".join(tile.path for tile in self._edge) or "none"
            raise Invalid(f"The newest hash tiles ({paths}) do not give the checkpoint's root.")

    def hashes(self, subtrees: Iterable[Subtree]) -> dict[Subtree, bytes]:
        """These subtrees' hashes. It is a `merkle.HashSource`, from which any proof can be made."""
        found = {}
        for subtree in subtrees:
            level, height = divmod(subtree.height, HEIGHT)
            number, offset = divmod(subtree.start >> HEIGHT * level, WIDTH)
            found[subtree] = merkle.root_of(self._tile(level, number)[offset : offset + (1 << height)])
        return found

    def root(self, size: int) -> bytes:
        """The root that the log had at an earlier size. If a saved checkpoint has it, the log only grew."""
        if size > self.size:
            raise Invalid(f"The log has {self.size} entries, fewer than {size}.")
        return merkle.tree_root(size, self.hashes)

    def bundle(self, number: int) -> list[bytes]:
        """The leaves from entry `256 * number` on."""
        tile = Tile.in_tree(ENTRIES, number, self.size)
        expected = self._tile(0, number)
        leaves = tiles.split_bundle(self._fetch(tile.path))
        found = list(map(merkle.leaf_hash, leaves))
        if found != expected:
            for offset, seq in enumerate(tile.span):
                if found[offset : offset + 1] != [expected[offset]]:
                    raise Invalid(f"Entry {seq} in {tile.path} is not the leaf that the checkpoint signs.")
            raise Invalid(f"{tile.path} does not end where entry {tile.span[-1]} does.")
        return leaves

    def bundles(self) -> Iterator[list[bytes]]:
        for tile in tiles.tiles_at(ENTRIES, self.size):
            yield self.bundle(tile.number)

    def _tile(self, level: int, number: int) -> list[bytes]:
        tile = Tile.in_tree(level, number, self.size)
        return self._full_tile(tile) if tile.width == WIDTH else self._edge[tile]

    def _read_full_tile(self, tile: Tile) -> list[bytes]:
        parent, offset = divmod(tile.number, WIDTH)
        hashes = self._read_hashes(tile)
        if merkle.root_of(hashes) != self._tile(tile.level + 1, parent)[offset]:
            raise Invalid(
                f"{tile.path}, over entries {tile.span[0]} to {tile.span[-1]}, "
                "does not hold the hashes that the checkpoint signs."
            )
        return hashes

    def _read_hashes(self, tile: Tile) -> list[bytes]:
        data = self._fetch(tile.path)
        if len(data) != tile.width * merkle.HASH_SIZE:
            raise Invalid(f"{tile.path} has {len(data)} bytes, not {tile.width * merkle.HASH_SIZE}.")
        return tiles.split_hashes(data)
