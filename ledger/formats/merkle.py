"""RFC 6962 Merkle trees: hashes, and proofs of inclusion and consistency."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ledger.errors import Invalid

HASH_SIZE = 32
EMPTY_ROOT = sha256().digest()


class Subtree(NamedTuple):
    """The complete subtree of 2**height leaves that starts at leaf `start`."""

    start: int
    height: int

    @property
    def end(self) -> int:
        return self.start + (1 << self.height)


# Looks up all the hashes that a proof needs at once, so that a database can answer in one query.
HashSource = Callable[[Iterable[Subtree]], Mapping[Subtree, bytes]]


def leaf_hash(leaf: bytes) -> bytes:
    return sha256(b"\x00" + leaf).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def root_of(hashes: Sequence[bytes]) -> bytes:
    """The root over a row of leaf hashes, or of the roots of equally large subtrees."""
    while len(hashes) > 1:
        parents = list(map(node_hash, hashes[::2], hashes[1::2]))
        hashes = [*parents, hashes[-1]] if len(hashes) % 2 else parents
    return hashes[0] if hashes else EMPTY_ROOT


def subtrees(span: range) -> list[Subtree]:
    """The fewest complete subtrees that make up a node's leaves, from left to right."""
    found, start = [], span.start
    while start < span.stop:
        found.append(Subtree(start, (span.stop - start).bit_length() - 1))
        start = found[-1].end
    return found


class Frontier:
    """A tree's right edge, which is all that appending to it needs."""

    def __init__(self, size: int, source: HashSource) -> None:
        edge = subtrees(range(size))
        known = source(edge)
        self.size = size
        self._hashes = [known[subtree] for subtree in edge]

    def append(self, leaf: bytes) -> list[bytes]:
        """Adds a leaf, and returns the hashes of the subtrees that it completes, by height."""
        completed, bits = [top := leaf_hash(leaf)], self.size
        while bits & 1:
            completed.append(top := node_hash(self._hashes.pop(), top))
            bits >>= 1
        self._hashes.append(top)
        self.size += 1
        return completed


def tree_root(size: int, source: HashSource) -> bytes:
    return _span_hashes([range(size)], source)[0] if size else EMPTY_ROOT


def prove_inclusion(index: int, size: int, source: HashSource) -> list[bytes]:
    return _span_hashes(_inclusion_path(index, size), source)


def check_inclusion(
    *, index: int, size: int, hashed_leaf: bytes, proof: Sequence[bytes], root: bytes
) -> None:
    path = _inclusion_path(index, size)
    _require_shape([hashed_leaf, *proof], len(path) + 1)
    reached = hashed_leaf
    for span, sibling in zip(path, proof, strict=True):
        reached = node_hash(sibling, reached) if span.start < index else node_hash(reached, sibling)
    if reached != root:
        raise Invalid(f"Entry {index} is not in the tree of size {size}.")


def prove_consistency(old_size: int, size: int, source: HashSource) -> list[bytes]:
    shared, path = _consistency_path(old_size, size)
    # A node that starts at 0 is the old root, which the verifier holds already.
    return _span_hashes([shared, *path] if shared.start else path, source)


def check_consistency(
    *, old_size: int, old_root: bytes, size: int, root: bytes, proof: Sequence[bytes]
) -> None:
    """Checks that the new tree extends the old. Every tree extends the empty one, with no proof."""
    shared, path = _consistency_path(old_size, size)
    _require_shape(proof, len(path) + bool(shared.start))
    old, *siblings = proof if shared.start else [old_root, *proof]
    new = old
    for span, sibling in zip(path, siblings, strict=True):
        if span.start < old_size:
            old, new = node_hash(sibling, old), node_hash(sibling, new)
        else:
            new = node_hash(new, sibling)
    if (old, new) != (old_root, root):
        raise Invalid(f"The tree of size {size} does not extend the tree of size {old_size}.")


def _descend(node: range, leaf: int) -> tuple[range, range]:
    """The child that holds the leaf, and its sibling."""
    middle = node.start + (1 << (node.stop - node.start - 1).bit_length() - 1)
    left, right = range(node.start, middle), range(middle, node.stop)
    return (left, right) if leaf < middle else (right, left)


def _inclusion_path(index: int, size: int) -> list[range]:
    if not 0 <= index < size:
        raise Invalid(f"A tree of size {size} has no entry {index}.")
    node, siblings = range(size), []
    while node.stop - node.start > 1:
        node, sibling = _descend(node, index)
        siblings.append(sibling)
    return siblings[::-1]


def _consistency_path(old_size: int, size: int) -> tuple[range, list[range]]:
    """The largest node that ends where the old tree does, and the siblings from it up to the root."""
    if not 0 < old_size <= size:
        raise Invalid(f"No proof leads from a tree of size {old_size} to one of size {size}.")
    node, siblings = range(size), []
    while node.stop != old_size:
        node, sibling = _descend(node, old_size - 1)
        siblings.append(sibling)
    return node, siblings[::-1]


def _span_hashes(spans: Sequence[range], source: HashSource) -> list[bytes]:
    parts = [subtrees(span) for span in spans]
    known = source([subtree for part in parts for subtree in part])
    hashes = []
    for *others, last in parts:
        folded = known[last]
        for subtree in reversed(others):
            folded = node_hash(known[subtree], folded)
        hashes.append(folded)
    return hashes


def _require_shape(hashes: Sequence[bytes], count: int) -> None:
    if len(hashes) != count or any(len(value) != HASH_SIZE for value in hashes):
        raise Invalid("The proof has the wrong length for these tree sizes.")
