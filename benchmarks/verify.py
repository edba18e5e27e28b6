"""Times the whole of `trustindex verify`, start-up included, against a bare hashlib pass."""

import argparse
import datetime
import random
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

import orjson

from benchmarks.outcomes import compare, run
from evaluations.audit.verifier.ranking import replayed_scores
from evaluations.audit.verifier.replay import Replay
from ledger.formats import leaves, merkle, tiles
from ledger.formats.notes import Checkpoint, SigningKey

MAX_RATIO, MAX_MEGABYTES = 4, 300
AGENTS, AXES, ITEMS_PER_AXIS = 1000, 10, 10

# It parses nothing and compares nothing: two hashes for each entry, then the root.
BARE_PASS = """
import sys
from hashlib import sha256
from pathlib import Path

folder, level = Path(sys.argv[1]), []
for path in sorted(path for path in folder.glob("tile/entries/**/*") if path.is_file()):
    data, end = path.read_bytes(), 0
    while end < len(data):
        start = end + 2
        end = start + (data[end] << 8 | data[end + 1])
        level.append(sha256(b"\\0" + data[start:end]).digest())
for line in open(folder / "bodies.jsonl", "rb"):
    sha256(line[:-1]).digest()
while len(level) > 1:
    odd = level[-1:] * (len(level) % 2)
    level = [sha256(b"\\1" + left + right).digest() for left, right in zip(level[::2], level[1::2])] + odd
print(level[0].hex())
"""


def events() -> Iterator[tuple[str, dict, dict]]:
    """Evaluations without end, each of a hundred checks, in the shape that the site writes."""
    chance = random.Random(1)
    axes = [
        {"id": f"axis{axis}", "weight": 1, "items": [f"axis{axis}.item{n}" for n in range(ITEMS_PER_AXIS)]}
        for axis in range(AXES)
    ]
    items = [item for axis in axes for item in axis["items"]]
    yield "methodology.published", {"version": "1.0", "weighting": "axes", "axes": axes}, {}
    for agent in range(AGENTS):
        yield "agent.registered", {"agent": f"agent-{agent}"}, {"name": f"Agent {agent}"}
    for number in count():
        named = {"evaluation": number, "agent": f"agent-{number % AGENTS}"}
        answers = {item: chance.choice("YN") for item in items}
        yield "evaluation.started", {**named, "methodology": "1.0"}, {}
        for item, answer in answers.items():
            evidence = [{"url": f"https://example.org/{number}/{item}", "archived": ""}]
            check = {
                "item": item,
                "answer": answer,
                "note": "The log lists each command.",
                "evidence": evidence,
            }
            yield "check.submitted", named, {**check, "close_call": False, "first_answers": []}
        first = 2 + AGENTS + number * (len(items) + 2)
        facts = {**named, "methodology": "1.0", "date": "2024-01-01", "answers": answers}
        facts["close_calls"] = sorted(chance.sample(items, 5))
        yield "evaluation.published", facts, {"checks": dict(zip(items, count(first)))}


def write_export(folder: Path, size: int) -> bytes:
    """Returns the root."""
    start, known, replay = datetime.datetime(2024, 1, 1, tzinfo=datetime.UTC), {}, Replay()
    frontier, remaining = merkle.Frontier(0, lambda subtrees: {}), enumerate(events())

    def write(path: str, content: bytes) -> None:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)

    with (folder / "bodies.jsonl").open("wb") as bodies:
        for tile in tiles.tiles_at(tiles.ENTRIES, size):
            bundle, lines = [], []
            for seq, (kind, facts, prose) in islice(remaining, tile.width):
                at = (start + datetime.timedelta(seconds=seq)).strftime(leaves.TIME_FORMAT)
                body = leaves.encode_body(prose, "grader-1")
                bundle.append(leaves.encode_leaf(seq=seq, kind=kind, at=at, facts=facts, body=body))
                lines.append(body + b"\n")
                for height, value in enumerate(frontier.append(bundle[-1])):
                    known[merkle.Subtree(frontier.size - (1 << height), height)] = value
            write(tile.path, tiles.encode_bundle(bundle))
            bodies.writelines(lines)
            replay.feed(bundle, iter(lines))
    for level in tiles.levels(size):
        for tile in tiles.tiles_at(level, size):
            write(tile.path, b"".join(known[subtree] for subtree in tile.subtrees))
    key, root = SigningKey.generate("example.org/log"), merkle.tree_root(size, lambda subtrees: known)
    write("key", f"{key.verifier}\n".encode())
    write("checkpoint", Checkpoint(key.name, size, root).sign(key))
    write("scores.json", orjson.dumps(replayed_scores(replay.history)))
    return root


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, as a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as builder:
            root = builder.submit(write_export, Path(folder), options.entries).result()
        pairs = []
        for _ in range(options.rounds):
            bare, output = run("-c", BARE_PASS, folder)
            if output.strip().decode() != root.hex():
                raise SystemExit("The bare pass found another root")
            pairs.append((run("-m", "trustindex", "verify", folder)[0], bare))
    is_quick = compare(f"verify, {options.entries:,} entries, against bare hashlib", pairs, MAX_RATIO)
    megabytes = max(ours.megabytes for ours, _ in pairs)
    print(f"peak memory: {megabytes:.0f} MB (limit {MAX_MEGABYTES})")
    return int(not is_quick or megabytes > MAX_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
