from ledger.actors import OPERATOR
from ledger.formats.notes import Checkpoint, VerifierKey
from ledger.formats.tile_reader import TileReader
from ledger.writing import Event, append_all


def grow(count, **options):
    events = [Event("test.noted", {"n": n}, {"note": f"note {n}"}, **options) for n in range(count)]
    return append_all(OPERATOR, events)


def served(client, path):
    response = client.get(f"/log/{path}")
    assert response.status_code == 200
    return response.getvalue()


def served_checkpoint(client):
    return Checkpoint.verify(served(client, "checkpoint"), VerifierKey.parse(served(client, "key").decode()))


def verified_leaves(client):
    reader = TileReader(lambda path: served(client, path), served_checkpoint(client))
    return [leaf for bundle in reader.bundles() for leaf in bundle]


def served_bodies(client, query=""):
    *lines, rest = served(client, f"bodies.jsonl{query}").split(b"\n")
    assert rest == b""
    return lines
