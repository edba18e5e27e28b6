import json
from base64 import b64encode

import pytest
from django.core.management import call_command

from ledger import keystore
from ledger.actors import Actor
from ledger.continuing import continue_log
from ledger.errors import NotAllowed, Refused
from ledger.models import Entry
from ledger.provisioning import provision
from ledger.reading import log_size, public_key
from ledger.snapshots import Snapshot
from tests.ledger.helpers import grow, served, served_bodies, served_checkpoint, verified_leaves
from tests.ledger.memory_log import numbered_log
from tests.ledger.tampering import lose_entries_from

pytestmark = pytest.mark.django_db(transaction=True)


def test_after_a_lost_key_the_same_tree_goes_on_under_a_new_origin(client, capsys):
    before = [entry.leaf for entry in grow(3)]
    old_key, old, note = public_key(), served_checkpoint(client), served(client, "checkpoint")
    keystore.secret_path(old_key).unlink()

    call_command("continue_log", "--reason", "The disk failed.", "--origin", "index.example/2")
    provision()
    grow(1)

    assert served_checkpoint(client).origin == "index.example/2"
    assert verified_leaves(client)[:3] == before
    assert Entry.objects.get(kind="log.continued").facts == {
        "origin": "index.example/2",
        "key": str(public_key()),
        "old_origin": old.origin,
        "old_key": str(old_key),
        "last_checkpoint": {"size": 3, "root": b64encode(old.root).decode()},
    }
    body = json.loads(served_bodies(client)[3])
    assert (body["reason"], body["checkpoint"]) == ("The disk failed.", note.decode())
    assert str(public_key()) in capsys.readouterr().out
    assert Snapshot(3).signed_checkpoint == note
    with pytest.raises(Refused, match="no longer signs"):
        Snapshot(2).proof(0)


@pytest.mark.parametrize(("saved_here", "offered", "expected"), [(1, 0, 5), (0, 1, 5), (0, 0, 3)])
def test_lost_entries_are_owned_up_to_from_any_known_checkpoint(
    client, tmp_path, saved_here, offered, expected
):
    grow(5)
    (tmp_path / "checkpoint").write_bytes(served(client, "checkpoint"))
    lose_entries_from(3)
    if not saved_here:
        keystore.checkpoint_path(public_key()).unlink()
    call_command("continue_log", reason="Restored.", checkpoint=tmp_path / "checkpoint" if offered else None)
    assert Entry.objects.get(seq=3).facts["last_checkpoint"]["size"] == expected
    assert len(verified_leaves(client)) == 4


def test_a_faulty_request_changes_nothing(settings, tmp_path):
    key, files = public_key(), keystore.files()
    (tmp_path / "foreign").write_bytes(numbered_log(1).files["checkpoint"])
    for configured, options, message in [
        ("", {"reason": " "}, "Give the reason"),
        ("", {"origin": key.name}, "needs a new origin"),
        ("", {"origin": "two words"}, "cannot name a log"),
        ("", {"checkpoint": tmp_path / "absent"}, "Cannot read"),
        ("", {"checkpoint": tmp_path / "foreign"}, "is of the log"),
        (key.name, {}, "Name one with TRUSTINDEX_ORIGIN"),
        (key.name, {"origin": "index.example/2"}, "Set it to the new origin"),
    ]:
        settings.LEDGER_ORIGIN = configured
        with pytest.raises(Refused, match=message):
            call_command("continue_log", **{"reason": "Lost.", **options})
    with pytest.raises(NotAllowed):
        continue_log(actor=Actor("editor-1", is_editor=True), reason="Lost.")
    assert (public_key(), keystore.files(), log_size()) == (key, files, 0)
