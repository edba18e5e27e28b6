import stat

import pytest
from django.db import transaction

from ledger import keystore
from ledger.errors import Refused
from ledger.formats.notes import Checkpoint, SigningKey
from ledger.provisioning import provision
from ledger.reading import log_size, public_key
from ledger.snapshots import Snapshot
from ledger.writing import action
from tests.ledger.helpers import grow, served, served_checkpoint, verified_leaves
from tests.ledger.tampering import guards_lifted, lose_entries_from, rewind_to, run_sql

pytestmark = pytest.mark.django_db(transaction=True)


def forget_public_key():
    with guards_lifted():
        run_sql("DELETE FROM ledger_logkey")


def test_the_secret_is_private_and_provisioning_again_keeps_it():
    key = public_key()
    provision()
    assert public_key() == key
    assert keystore.files() == [keystore.secret_path(key)]
    assert stat.S_IMODE(keystore.secret_path(key).stat().st_mode) == 0o600


def test_the_origin_comes_from_the_setting_and_is_permanent(settings, client):
    forget_public_key()
    settings.LEDGER_ORIGIN = "index.example/log"
    provision()
    assert served_checkpoint(client).origin == "index.example/log"
    settings.LEDGER_ORIGIN = "other.example/log"
    with pytest.raises(Refused, match=r"origin is index\.example/log, and an origin is permanent"):
        provision()


def test_a_new_database_gets_a_new_log_but_never_a_published_origin(settings):
    old = public_key()
    grow(1)
    lose_entries_from(0)
    forget_public_key()
    settings.LEDGER_ORIGIN = old.name
    with pytest.raises(Refused, match="has been published before"):
        provision()
    settings.LEDGER_ORIGIN = ""
    provision()
    assert public_key().name != old.name
    assert keystore.load_secret(old).verifier == old


def test_a_log_with_entries_is_never_given_a_first_key():
    grow(1)
    forget_public_key()
    with pytest.raises(Refused, match="entries but no public key"):
        provision()


def test_an_action_is_signed_for_as_soon_as_it_commits():
    with action():
        grow(2)
        grow(1)
        assert keystore.last_signed(public_key()) is None
    assert Checkpoint.verify(keystore.last_signed(public_key()), public_key()).size == 3


def test_what_may_be_rolled_back_is_never_signed(client):
    with transaction.atomic():
        grow(1)
        with pytest.raises(RuntimeError, match="inside a transaction"):
            Snapshot().proof(0)
        transaction.set_rollback(True)
    assert served_checkpoint(client).size == 0


def test_a_signature_that_a_dying_writer_missed_is_made_for_the_next_reader(client):
    grow(1)
    path = keystore.checkpoint_path(public_key())
    stale = path.read_bytes()
    grow(1)
    for content in (stale, b""):
        path.write_bytes(content)
        assert served_checkpoint(client).size == 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_text(SigningKey.generate(public_key().name).encode()), "a different key"),
        (lambda path: path.write_bytes(b"\xff"), "a different key"),
    ],
)
def test_without_its_key_the_log_can_be_read_but_not_written(client, caplog, damage, message):
    grow(3)
    key = public_key()
    secret = keystore.secret_path(key).read_bytes()
    damage(keystore.secret_path(key))
    files = {path: path.read_bytes() for path in keystore.files()}

    provision()
    assert message in caplog.text
    with pytest.raises(Refused, match=message):
        grow(1)
    assert {path: path.read_bytes() for path in keystore.files()} == files
    assert len(verified_leaves(client)) == 3
    assert Snapshot().proof(1).verify(verified_leaves(client)[1], key).size == 3

    keystore.secret_path(key).write_bytes(secret)
    assert grow(1)[0].seq == 3


def test_with_no_key_and_no_saved_checkpoint_the_public_is_not_told_the_servers_paths(client, settings):
    grow(1)
    for path in keystore.files():
        path.unlink()
    response = client.get("/log/checkpoint")
    assert response.status_code == 503
    assert str(settings.DATA_DIR) not in response.text


def test_an_old_copy_of_the_database_cannot_fork_the_log(client):
    grow(5)
    signed = served(client, "checkpoint")
    lose_entries_from(3)
    with pytest.raises(Refused, match="a checkpoint of 5 entries was signed, and the database, with 3"):
        grow(1)
    assert log_size() == 3
    assert served(client, "checkpoint") == signed


def test_a_database_with_another_history_is_not_signed_for(client):
    grow(2)
    signed = served(client, "checkpoint")
    rewind_to(1)
    grow(2)
    keystore.checkpoint_path(public_key()).write_bytes(signed)
    with pytest.raises(Refused, match="does not hold the same ones"):
        grow(1)
    assert served(client, "checkpoint") == signed
