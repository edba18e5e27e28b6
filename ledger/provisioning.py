"""What a site needs before its first entry."""

import logging
import secrets

from django.conf import settings

from ledger import keystore, signing
from ledger.errors import Refused
from ledger.models import Entry, LogKey
from ledger.reading import public_key
from ledger.writing import action

logger = logging.getLogger(__name__)


def provision() -> None:
    """Gives a new log its origin and key. Safe to repeat or interrupt, and never replaces a key."""
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    with action():
        if not LogKey.objects.exists():
            if Entry.objects.exists():
                raise Refused("The log has entries but no public key. Restore the database from a backup.")
            adopt_new_key(settings.LEDGER_ORIGIN or generated_origin(), first_size=0)
    origin = public_key().name
    if settings.LEDGER_ORIGIN not in ("", origin):
        raise Refused(
            f"TRUSTINDEX_ORIGIN is {settings.LEDGER_ORIGIN}, but this log's origin is {origin}, "
            "and an origin is permanent. Set it to that, or unset it."
        )
    try:
        signing.signer()
    except Refused as stopped:
        # The site must still start, so that it can be read.
        logger.warning("%s", stopped)


def generated_origin() -> str:
    return f"trustindex.invalid/{secrets.token_hex(8)}"


def adopt_new_key(origin: str, *, first_size: int) -> None:
    """Makes a key and records it. The secret is saved first, so an interruption leaves only a spare file."""
    LogKey.objects.bulk_create([LogKey(first_size=first_size, verifier=str(keystore.create_key(origin)))])
