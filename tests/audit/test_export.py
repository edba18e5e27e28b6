import json
import threading

import pytest
from django.core.management import call_command
from django.db import connection

from evaluations.audit import exporting
from evaluations.audit.exporting import export_log
from evaluations.audit.redaction import redact
from evaluations.publishing.actions import publish_evaluation
from ledger import keystore
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size, public_key
from tests.audit.handmade import audited, with_evaluation
from tests.factories import make_correction, make_evaluation, make_version
from tests.ledger.helpers import grow, served


@pytest.fixture
def evaluation(db):
    return make_evaluation("Ada", "YYNN", make_version())


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holds(folder, text):
    return any(text.encode() in content for content in contents(folder).values())


def test_an_export_holds_just_what_the_site_serves(starter, client, tmp_path):
    call_command("export", tmp_path / "new" / "folder")
    files = contents(tmp_path / "new" / "folder")
    assert {path.split("/")[0] for path in files} >= {
        "checkpoint",
        "key",
        "tile",
        "bodies.jsonl",
        "scores.json",
    }
    assert files == {path: served(client, path) for path in files}
    assert len(audited(tmp_path / "new" / "folder", key=public_key()).scores["agents"]) == 10


def test_scores_are_pinned_to_a_size(evaluation, client):
    size = log_size()
    make_correction(evaluation, "b.1", "Y")
    overalls = [
        json.loads(served(client, f"scores.json{query}"))["agents"][0]["overall"]
        for query in ("", f"?size={size}")
    ]
    assert overalls == [75.0, 50.0]
    assert json.loads(served(client, "scores.json?size=0"))["agents"] == []
    for size in ("-1", "x", "999", "1e3"):
        assert client.get(f"/log/scores.json?size={size}").status_code == 404


def test_exporting_again_adds_what_is_new_and_leaves_sound_tiles_alone(evaluation, tmp_path):
    grow(300)
    export_log(tmp_path)
    first, full_tile = contents(tmp_path), (tmp_path / "tile/entries/000").stat()
    (tmp_path / "tile/0/000").write_bytes(b"damaged")
    (tmp_path / "index.html").write_text("The mirror's own page.")
    make_correction(evaluation, "b.1", "Y")
    export_log(tmp_path)

    assert audited(tmp_path, since=first["checkpoint"]).scores["agents"][0]["overall"] == 75.0
    assert (tmp_path / "tile/entries/000").stat().st_ino == full_tile.st_ino
    assert first.keys() | {"index.html"} < contents(tmp_path).keys()


def test_exporting_again_purges_what_was_redacted(evaluation, tmp_path):
    correction = make_correction(evaluation, "b.1", "Y", reason="A private address.")
    export_log(tmp_path)
    assert holds(tmp_path, "A private address.")
    redact(actor=OPERATOR, seqs=[correction.entry_id], reason="Privacy.")
    export_log(tmp_path)
    assert not holds(tmp_path, "A private address.")
    assert audited(tmp_path).replay.redactions.reasons == {correction.entry_id: "Privacy."}


def test_a_draft_gives_no_answer_away_until_it_is_published(db, tmp_path):
    draft = make_evaluation("Ada", "YYNN", make_version(), publish=False)
    export_log(tmp_path)
    assert not holds(tmp_path, '"answer')
    assert audited(tmp_path).replay.sealed == 4
    publish_evaluation(actor=OPERATOR, evaluation=draft)
    export_log(tmp_path)
    assert audited(tmp_path).replay.sealed == 0


def test_a_redaction_during_the_export_is_in_it(evaluation, tmp_path, monkeypatch):
    encode, waiting = exporting.encode_document, [evaluation.agent.entry_id]

    def encode_after_a_redaction(name, size):
        if waiting:
            redact(actor=OPERATOR, seqs=[waiting.pop()], reason="Privacy.")
        return encode(name, size)

    monkeypatch.setattr(exporting, "encode_document", encode_after_a_redaction)
    export_log(tmp_path)
    assert audited(tmp_path).checkpoint.size == log_size()


def test_exports_are_consistent_while_an_editor_publishes(transactional_db, evaluation, tmp_path):
    def publish():
        for answer in "YN" * 15:
            make_correction(evaluation, "b.1", answer)
        connection.close()

    editor, sizes = threading.Thread(target=publish), set()
    editor.start()
    while editor.is_alive():
        export_log(tmp_path)
        sizes.add(audited(tmp_path).checkpoint.size)
    assert len(sizes) > 1


def test_the_export_of_another_history_is_never_overwritten(evaluation, tmp_path):
    before = contents(with_evaluation().write(tmp_path))
    with pytest.raises(Refused, match="export to a new folder"):
        export_log(tmp_path)
    assert contents(tmp_path) == before


def test_a_failed_export_leaves_the_last_one_sound(evaluation, tmp_path):
    export_log(tmp_path)
    before = contents(tmp_path)
    make_correction(evaluation, "b.1", "Y")
    keystore.secret_path(public_key()).unlink()
    with pytest.raises(Refused, match="signing key"):
        export_log(tmp_path)
    assert contents(tmp_path) == before


def test_a_file_in_the_folders_place_gets_a_message(db, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="Cannot export to"):
        export_log(tmp_path / "file")


def test_a_data_folder_that_cannot_be_written_is_named_as_the_cause(db, tmp_path, settings):
    settings.DATA_DIR = tmp_path / "data"
    # Permissions would not stop root.
    (settings.DATA_DIR / "export.lock").mkdir(parents=True)
    with pytest.raises(Refused, match=f"write in the site's data folder, {settings.DATA_DIR}"):
        export_log(tmp_path / "export")
