from ledger.errors import Refused
from ledger.formats import merkle, tiles
from ledger.formats.notes import Checkpoint, SigningKey


class MemoryLog:
    """A tiled log of any leaves, with no database. `files` maps each path to its bytes."""

    def __init__(self, leaves, key=None):
        self.key = key or SigningKey("example.org/log", bytes(32))
        self.leaves = list(leaves)
        self.known = {}
        frontier = merkle.Frontier(0, self.hashes)
        for leaf in self.leaves:
            for height, value in enumerate(frontier.append(leaf)):
                self.known[merkle.Subtree(frontier.size - (1 << height), height)] = value
        self.checkpoint = Checkpoint(
            self.key.name, frontier.size, merkle.tree_root(frontier.size, self.hashes)
        )
        self.files = {tile.path: self.encode(tile) for tile in tiles.all_tiles(frontier.size)}
        self.files["checkpoint"] = self.checkpoint.sign(self.key)
        self.files["key"] = f"{self.key.verifier}\n".encode()

    def hashes(self, subtrees):
        return {subtree: self.known[subtree] for subtree in subtrees}

    def encode(self, tile):
        if tile.level == tiles.ENTRIES:
            return tiles.encode_bundle(self.leaves[tile.span.start : tile.span.stop])
        return b"".join(self.hashes(tile.subtrees).values())

    def fetch(self, path):
        if path not in self.files:
            raise Refused(f"{path} is missing.")
        return self.files[path]


def numbered_log(size):
    return MemoryLog(b"leaf %d" % number for number in range(size))


def altered(data, position, mask):
    position %= len(data)
    return data[:position] + bytes([data[position] ^ mask]) + data[position + 1 :]
