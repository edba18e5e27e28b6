import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import Invalid
from ledger.formats import bodies, merkle, tiles
from ledger.formats.notes import Checkpoint, SigningKey, VerifierKey
from ledger.formats.proof_file import ProofFile
from ledger.formats.tile_reader import TileReader
from ledger.formats.tiles import ENTRIES, Tile
from tests.ledger.memory_log import altered, numbered_log

TESSERA_KEY = "example.com/log/testdata+33d7b496+AeHTu4Q3hEIMHNqc6fASMsq3rKNx280NI+oO5xCFkkSx"
LOG = numbered_log(520)
PROOF = ProofFile(300, merkle.prove_inclusion(300, 520, LOG.hashes), LOG.files["checkpoint"]).encode()
positions, masks = st.integers(0, 10_000), st.integers(1, 255)


def read_all(files, checkpoint):
    return [leaf for bundle in TileReader(files.__getitem__, checkpoint).bundles() for leaf in bundle]


def test_the_log_that_tessera_wrote_verifies_and_only_grew(shared_data):
    def fetch(path):
        return (shared_data / "tlog" / "tessera-log" / path).read_bytes()

    key = VerifierKey.parse(TESSERA_KEY)
    old, new = (Checkpoint.verify(fetch(name), key) for name in ("checkpoint.7", "checkpoint"))
    reader = TileReader(fetch, new)
    assert str(key) == TESSERA_KEY
    assert [len(bundle) for bundle in reader.bundles()] == [15]
    assert reader.root(7) == old.root
    assert TileReader(fetch, old).bundle(0) == reader.bundle(0)[:7]


@pytest.mark.parametrize("size", [0, 1, 255, 256, 257, 512, 65_536, 65_793])
def test_reading_a_log_returns_every_leaf_and_touches_every_tile(size):
    log, fetched = numbered_log(size), set()
    reader = TileReader(lambda path: fetched.add(path) or log.fetch(path), log.checkpoint)
    assert [leaf for bundle in reader.bundles() for leaf in bundle] == log.leaves
    assert fetched == {tile.path for tile in tiles.all_tiles(size)}


@given(st.sampled_from([tile.path for tile in tiles.all_tiles(520)]), positions, masks)
def test_any_altered_byte_of_a_tile_is_caught(path, position, mask):
    with pytest.raises(Invalid, match=path):
        read_all({**LOG.files, path: altered(LOG.files[path], position, mask)}, LOG.checkpoint)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.replace(b"leaf 300", b"leaf 003"), "Entry 300 "),
        (lambda data: data[:-1], "Entry 511 "),
        (lambda data: data[:-10], "Entry 511 "),
        (lambda data: data + b"\x00", "does not end"),
        (lambda data: data[:-9] + b"\x09" + data[-8:], "does not end"),
        (lambda data: b"", "Entry 256 "),
    ],
)
def test_the_first_bad_entry_is_named(change, message):
    path = "tile/entries/001"
    with pytest.raises(Invalid, match=message):
        read_all({**LOG.files, path: change(LOG.files[path])}, LOG.checkpoint)


def test_no_byte_of_a_checkpoint_can_be_altered():
    note = LOG.files["checkpoint"]
    assert Checkpoint.verify(note, LOG.key.verifier) == LOG.checkpoint
    for position in range(len(note)):
        for mask in (1, 2, 32, 128):
            with pytest.raises(Invalid):
                Checkpoint.verify(altered(note, position, mask), LOG.key.verifier)


def test_a_witness_signature_is_ignored_but_is_not_enough():
    witnessed = LOG.checkpoint.sign(SigningKey.generate("witness.example"))
    cosigned = LOG.files["checkpoint"] + witnessed.split(b"\n\n")[1]
    assert Checkpoint.verify(cosigned, LOG.key.verifier) == LOG.checkpoint
    with pytest.raises(Invalid, match="no signature"):
        Checkpoint.verify(witnessed, LOG.key.verifier)


def test_a_checkpoint_of_another_origin_is_refused():
    with pytest.raises(Invalid, match="is of the log"):
        Checkpoint.verify(Checkpoint("other.example", 0, merkle.EMPTY_ROOT).sign(LOG.key), LOG.key.verifier)


@given(st.binary(min_size=32, max_size=32))
def test_keys_survive_being_written_down(seed):
    key = SigningKey("색인.example/log", seed)
    assert SigningKey.parse(key.encode() + "\n") == key
    assert VerifierKey.parse(f"{key.verifier}\n") == key.verifier


@pytest.mark.parametrize("text", ["", "a+b+c", TESSERA_KEY[:-4], TESSERA_KEY.replace("33d7", "33d8")])
def test_a_malformed_key_is_refused(text):
    with pytest.raises(Invalid):
        VerifierKey.parse(text)


@pytest.mark.parametrize("name", ["", "my log", "a+b", "a\nb", "a\x1bb"])
def test_a_name_that_a_note_cannot_carry_is_refused(name):
    with pytest.raises(Invalid, match="cannot name a log"):
        SigningKey.generate(name)


@given(st.integers(ENTRIES, 7), st.integers(0, 2**55), st.integers(1, 256))
def test_tile_paths_round_trip(level, number, width):
    tile = Tile(level, number, width)
    assert Tile.parse(tile.path) == tile


def test_tile_paths_follow_the_specification():
    assert Tile(0, 1234067).path == "tile/0/x001/x234/067"
    assert Tile(ENTRIES, 1000, 8).path == "tile/entries/x001/000.p/8"


@pytest.mark.parametrize("path", ["0/0", "0/x000/001", "0/000.p/0", "0/000.p/256", "0/000.p/07", "00/000"])
def test_a_tile_has_only_one_path(path):
    with pytest.raises(Invalid):
        Tile.parse(f"tile/{path}")


def test_a_proof_file_proves_its_own_leaf_only():
    proof = ProofFile.parse(PROOF)
    assert PROOF.startswith(b"c2sp.org/tlog-proof@v1\nindex 300\n")
    assert ProofFile.parse(PROOF.replace(b"index", b"extra YQ==\nindex")) == proof
    assert proof.verify(b"leaf 300", LOG.key.verifier) == LOG.checkpoint
    with pytest.raises(Invalid, match="not in the tree"):
        proof.verify(b"leaf 301", LOG.key.verifier)


@given(positions, masks)
def test_any_altered_byte_of_a_proof_file_is_caught(position, mask):
    with pytest.raises(Invalid):
        ProofFile.parse(altered(PROOF, position, mask)).verify(b"leaf 300", LOG.key.verifier)


@given(st.integers(1, 2**53), positions, masks)
def test_an_altered_redaction_marker_never_cites_the_same_entry(by, position, mask):
    marker = bodies.redacted_marker(by)
    assert bodies.redacted_by(marker) == by
    assert bodies.redacted_by(altered(marker, position, mask)) != by
