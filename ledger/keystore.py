"""What the data directory holds for each key: its secret, and the last checkpoint that it signed.

Both live outside the database, so that a copy of the database cannot sign, and an old copy is noticed.
"""

from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock

from ledger.errors import Invalid, Refused
from ledger.files import whole_file
from ledger.formats.notes import Checkpoint, SigningKey, VerifierKey


def files() -> list[Path]:
    """The key and checkpoint files, for a backup."""
    return sorted([*settings.DATA_DIR.glob("log-*.key"), *settings.DATA_DIR.glob("log-*.checkpoint")])


def secret_path(key: VerifierKey) -> Path:
    return Path(settings.DATA_DIR, f"log-{key.id.hex()}.key")


def checkpoint_path(key: VerifierKey) -> Path:
    return secret_path(key).with_suffix(".checkpoint")


def create_key(origin: str) -> VerifierKey:
    secret = SigningKey.generate(origin)
    for path in settings.DATA_DIR.glob("log-*.checkpoint"):
        if path.read_bytes().startswith(f"{origin}\n".encode()):
            raise Refused(
                _(
                    "A log named %(origin)s has been published before, as %(path)s shows. "
                    "A second one would contradict it: choose another origin, or restore that log."
                )
                % {"origin": origin, "path": path}
            )
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    with whole_file(secret_path(secret.verifier), private=True) as file:
        file.write(f"{secret.encode()}\n".encode())
    return secret.verifier


def load_secret(key: VerifierKey) -> SigningKey:
    path = secret_path(key)
    try:
        secret = SigningKey.parse(path.read_text("utf-8"))
        if secret.verifier == key:
            return secret
    except OSError:
        raise Refused(
            _(
                "Publishing has stopped: the log's signing key, %(path)s, is missing or cannot be read. "
                "Put it back from a backup or, if it is lost for good, run “trustindex continue_log”."
            )
            % {"path": path}
        ) from None
    except (Invalid, UnicodeDecodeError):
        pass
    raise Refused(
        _(
            "Publishing has stopped: %(path)s holds a different key from the one that signs this log. "
            "Put the right one back from a backup or, if it is lost for good, run “trustindex continue_log”."
        )
        % {"path": path}
    )


def last_signed(key: VerifierKey) -> bytes | None:
    """The last checkpoint that this key signed. None if the file is missing or damaged."""
    try:
        note = checkpoint_path(key).read_bytes()
        Checkpoint.verify(note, key)
    except (FileNotFoundError, Invalid):
        return None
    return note


def remember(note: bytes, key: VerifierKey) -> None:
    """Saves the checkpoint if it is the largest so far. Publishing stops if the database contradicts it."""
    size = Checkpoint.verify(note, key).size
    with FileLock(settings.DATA_DIR / "log.lock"):
        known = last_signed(key)
        if size > (Checkpoint.parse_unverified(known).size if known else 0):
            with whole_file(checkpoint_path(key), private=True, durable=False) as file:
                file.write(note)
