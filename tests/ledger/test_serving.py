import pytest
from tlog_scales.backend import HttpBackend
from tlog_scales.reader import TilesReader
from tlog_scales.signing import Vkey, VkeySet

from ledger.formats.merkle import leaf_hash
from ledger.snapshots import Snapshot
from tests.ledger.helpers import grow, served


@pytest.mark.parametrize(
    ("path", "status", "caching"),
    [
        ("checkpoint", 200, "no-store"),
        ("key", 200, "no-store"),
        ("bodies.jsonl?size=2", 200, "no-store"),
        ("bodies.jsonl?size=4", 404, "no-store"),
        ("bodies.jsonl?size=-1", 404, "no-store"),
        ("bodies.jsonl?size=²", 404, "no-store"),
        ("tile/0/000.p/3", 200, "public, max-age=31536000, immutable"),
        ("tile/entries/000.p/2", 200, "public, max-age=31536000, immutable"),
        ("tile/0/000.p/4", 404, "no-store"),
        ("tile/0/000", 404, "no-store"),
        ("tile/7/x999/x999/x999/x999/x999/x999/999", 404, "no-store"),
        ("tile/../key", 404, "no-store"),
    ],
)
def test_only_what_can_never_change_is_cached_and_any_site_may_read(db, client, path, status, caching):
    grow(3)
    response = client.get(f"/log/{path}")
    assert (response.status_code, response["Cache-Control"]) == (status, caching)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert not response.cookies


def test_the_partial_tiles_of_earlier_checkpoints_stay_readable(db, client):
    grow(7)
    paths = ["tile/0/000.p/7", "tile/entries/000.p/7"]
    before = [served(client, path) for path in paths]
    grow(300)
    assert [served(client, path) for path in paths] == before


@pytest.mark.slow
def test_an_independent_client_follows_the_log_over_http(live_server):
    backend = HttpBackend(f"{live_server.url}/log")
    keys = VkeySet(Vkey.from_string(backend.get("key").decode().strip()))
    earlier, leaves = None, []
    for size in (1, 255, 256, 257, 65_535, 65_536, 65_537):
        leaves += [entry.leaf for entry in grow(size - len(leaves))]
        reader = TilesReader(backend)
        checkpoint = reader.get_checkpoint()
        assert checkpoint.size == size
        assert keys.verify(checkpoint.signatures, checkpoint)
        for seq in (0, size // 2, size - 1):
            proof = reader.get_inclusion_proof(seq, size)
            proof.check(leaf_hash(reader.get_entry(seq)), checkpoint.root_hash)
            assert reader.get_entry(seq) == leaves[seq]
            assert Snapshot().proof(seq).hashes == proof.node_hashes
        if earlier:
            reader.get_consistency_proof(earlier.size, size).check(earlier.root_hash, checkpoint.root_hash)
        earlier = checkpoint
