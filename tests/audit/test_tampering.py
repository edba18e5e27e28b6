"""Files that were altered, and histories that were signed twice."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations.audit.verifier.report import report
from ledger.errors import Invalid, Refused
from ledger.formats.bodies import SEALED
from ledger.formats.notes import Checkpoint, SigningKey, to_base64
from tests.audit.handmade import audited, with_evaluation
from tests.ledger.memory_log import MemoryLog, altered

OLD_KEY, NEW_KEY = SigningKey("example.org/log", bytes(32)), SigningKey("example.org/log2", bytes([1] * 32))


def padded(size, word="note"):
    log = with_evaluation()
    while len(log.leaves) < size:
        log.add("note", {"word": word})
    return log


def with_every_sort_of_body(size):
    log = padded(3).add("check.submitted", {"evaluation": 8, "agent": "bob"}, shown=SEALED).redact(2)
    while len(log.leaves) < size:
        log.add("note", {}, {"text": "한글\u2028"})
    return log


@pytest.fixture(scope="module")
def twice_exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    with_every_sort_of_body(6).write(folder)
    with_every_sort_of_body(260).write(folder)
    assert audited(folder).checkpoint.size == 260
    return folder


def fails_when_altered(folder, path, position, mask):
    sound = path.read_bytes()
    path.write_bytes(altered(sound, position, mask))
    try:
        with pytest.raises(Refused):
            audited(folder)
    finally:
        path.write_bytes(sound)


@settings(max_examples=400)
@given(data=st.data(), mask=st.integers(1, 255))
def test_altering_any_one_byte_fails_the_audit(twice_exported, data, mask):
    files = sorted(
        path for path in twice_exported.rglob("*") if path.is_file() and path.name != "scores.json"
    )
    path = data.draw(st.sampled_from([path for path in files if path.name != "key"]))
    fails_when_altered(twice_exported, path, data.draw(st.integers(0, path.stat().st_size - 1)), mask)


@pytest.mark.parametrize("name", ["bodies.jsonl", "tile/entries/000.p/5", "tile/0/000.p/5"])
def test_every_byte_of_a_short_log_counts(tmp_path, name):
    folder = with_every_sort_of_body(5).write(tmp_path)
    for position in range((folder / name).stat().st_size):
        fails_when_altered(folder, folder / name, position, 1)


def lines_edited(edit):
    return lambda data: b"".join(edit(data.splitlines(keepends=True)))


@pytest.mark.parametrize(
    ("name", "edit", "fault"),
    [
        ("tile/entries/000", lambda data: data.replace(b'"seq":77', b'"seq":78'), "Entry 77 in"),
        ("tile/entries/001.p/4", lambda data: data[:-1], "Entry 259 in"),
        ("tile/0/000", lambda data: data[32:], "tile/0/000 has 8160 bytes"),
        (
            "bodies.jsonl",
            lines_edited(lambda lines: lines[:9] + lines[10:]),
            "Entry 9 has a body that is not",
        ),
        ("bodies.jsonl", lines_edited(lambda lines: lines[:200]), "Entry 200 has no whole line"),
        ("bodies.jsonl", lines_edited(lambda lines: [*lines, lines[0]]), "has more lines"),
        ("bodies.jsonl", lambda data: data.replace(b"\n", b"\r\n"), "Entry 0 has a body that is not"),
        ("checkpoint", lambda data: data.replace(b"\n260\n", b"\n259\n"), "signature is not valid"),
        (
            "key",
            lambda data: str(SigningKey(OLD_KEY.name, NEW_KEY.seed).verifier).encode(),
            "no signature by",
        ),
        ("scores.json", lambda data: data.replace(b'"rank":1', b'"rank":9,"rank":1'), "gives a key twice"),
    ],
)
def test_the_first_fault_is_named(twice_exported, tmp_path, name, edit, fault):
    path = shutil.copytree(twice_exported, tmp_path / "copy") / name
    path.write_bytes(edit(path.read_bytes()))
    with pytest.raises(Invalid, match=fault):
        audited(tmp_path / "copy")


@pytest.mark.parametrize("name", ["checkpoint", "key", "scores.json", "bodies.jsonl", "tile/entries/000.p/2"])
@pytest.mark.parametrize(
    "junk", [None, b"", b"\xff\xfe\x00\n", b"[]", b'{"agents":[1]}', b"[" * 50_000], ids=range(6)
)
def test_a_missing_or_malformed_file_gets_a_message(tmp_path, name, junk):
    path = with_evaluation().write(tmp_path) / name
    path.unlink() if junk is None else path.write_bytes(junk)
    with pytest.raises(Refused):
        audited(tmp_path)


def checkpoint_of(log, key=OLD_KEY):
    return MemoryLog(log.leaves, key).files["checkpoint"]


@pytest.mark.parametrize("saved_size", [2, 255, 256, 257, 300])
def test_since_proves_growth(tmp_path, saved_size):
    findings = audited(padded(300).write(tmp_path), since=checkpoint_of(padded(saved_size)))
    assert findings.since.size == saved_size


@pytest.mark.parametrize(
    ("log", "key", "fault"),
    [
        (padded(10, "other"), OLD_KEY, "History has been rewritten"),
        (padded(300, "other"), OLD_KEY, "History has been rewritten"),
        (padded(9), OLD_KEY, "Entries have been dropped"),
        (padded(20), SigningKey(OLD_KEY.name, NEW_KEY.seed), "not signed by this log's key"),
        (padded(20), NEW_KEY, "not signed by this log's key"),
    ],
)
def test_since_catches_a_history_that_was_signed_again(tmp_path, log, key, fault):
    assert audited(log.write(tmp_path, key=key))
    with pytest.raises(Invalid, match=fault):
        audited(tmp_path, since=checkpoint_of(padded(10)))


@pytest.mark.parametrize("impostor", [NEW_KEY, SigningKey(OLD_KEY.name, NEW_KEY.seed)])
def test_a_pinned_key_catches_a_log_signed_by_another(tmp_path, impostor):
    with pytest.raises(Invalid, match=r"no signature by the key|not by the key that you gave"):
        audited(padded(5).write(tmp_path, key=impostor), key=OLD_KEY.verifier)


def continued(kept, last):
    known = Checkpoint.parse_unverified(checkpoint_of(last))
    facts = {
        "origin": NEW_KEY.name,
        "key": str(NEW_KEY.verifier),
        "old_origin": OLD_KEY.name,
        "old_key": str(OLD_KEY.verifier),
        "last_checkpoint": {"size": known.size, "root": to_base64(known.root)},
    }
    return padded(kept).add("log.continued", facts, {"reason": "The disk failed."})


@pytest.mark.parametrize(
    ("last", "fate"),
    [
        (padded(8), "are all here"),
        (padded(11), "3 were LOST"),
        (padded(8, "other"), "is NOT that of its last"),
    ],
)
def test_a_break_is_reported_plainly(tmp_path, last, fate):
    *_, told, verdict = report(audited(continued(8, last).write(tmp_path, key=NEW_KEY), key=NEW_KEY.verifier))
    assert told.startswith("BREAK at entry 8")
    assert fate in told
    assert "The disk failed." in told
    assert "with 1 break" in verdict


@pytest.mark.parametrize(
    ("saved_size", "fate"), [(8, "are all still here"), (9, "are NOT all here"), (11, "NOT")]
)
def test_a_break_is_never_ordinary_growth(tmp_path, saved_size, fate):
    continued(8, padded(11)).write(tmp_path, key=NEW_KEY)
    with pytest.raises(Invalid, match=f"(?s)BREAK at entry 8.*not ordinary growth.*{fate}"):
        audited(tmp_path, since=checkpoint_of(padded(saved_size)))


def test_growth_after_a_break_can_be_proved_again(tmp_path):
    log = continued(8, padded(8))
    saved = checkpoint_of(log, NEW_KEY)
    assert audited(log.add("note", {}).write(tmp_path, key=NEW_KEY), since=saved).since.size == 9


def test_the_old_key_does_not_carry_over_a_break(tmp_path):
    with pytest.raises(Invalid, match=r"(?s)BREAK.*Your key no longer signs"):
        audited(continued(8, padded(8)).write(tmp_path, key=NEW_KEY), key=OLD_KEY.verifier)


def test_a_retired_key_cannot_sign_past_its_break(tmp_path):
    with pytest.raises(Invalid, match="Entry 8 brings in a new key"):
        audited(continued(8, padded(8)).write(tmp_path, key=OLD_KEY))
