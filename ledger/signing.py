"""Signing checkpoints, and refusing to sign when that would contradict an earlier one.

An Ed25519 signature is the same every time, so a checkpoint can be signed whenever it is asked for.
So every entry gets a signature, even if its writer dies just after the commit.
"""

from django.db import connection
from django.utils.translation import gettext as _

from ledger import keystore
from ledger.errors import Refused
from ledger.formats.notes import Checkpoint, SigningKey
from ledger.reading import log_size, public_key, root_at


def signer() -> SigningKey:
    """The secret key. Refuses if it is lost, or if the database contradicts the last signed checkpoint."""
    key = public_key()
    secret = keystore.load_secret(key)
    if note := keystore.last_signed(key):
        signed, size = Checkpoint.parse_unverified(note), log_size()
        if size < signed.size or root_at(signed.size) != signed.root:
            raise Refused(
                _(
                    "Publishing has stopped: a checkpoint of %(signed)d entries was signed, and the "
                    "database, with %(size)d, does not hold the same ones. Restore the newer database or, "
                    "if it is lost for good, run “trustindex continue_log”."
                )
                % {"signed": signed.size, "size": size}
            )
    return secret


def sign(checkpoint: Checkpoint) -> bytes:
    # An open transaction may still be rolled back. A test case's own transaction does not count.
    if not all(getattr(block, "_from_testcase", False) for block in connection.atomic_blocks):
        raise RuntimeError("A checkpoint cannot be signed inside a transaction.")
    secret = signer()
    if secret.name != checkpoint.origin:
        raise Refused(_("The key of %(origin)s no longer signs.") % {"origin": checkpoint.origin})
    note = checkpoint.sign(secret)
    keystore.remember(note, secret.verifier)
    return note
