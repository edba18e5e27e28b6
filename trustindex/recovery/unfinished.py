"""The mark that a restore leaves in the data directory until it has finished."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from ledger.errors import Refused


def mark() -> Path:
    return Path(settings.DATA_DIR, "restore-unfinished")


@contextmanager
def marked() -> Iterator[None]:
    """Keeps the mark until the block ends well. A refusal changes nothing, so it leaves things as found."""
    was_marked = mark().exists()
    mark().touch()
    try:
        yield
    except Refused:
        if not was_marked:
            mark().unlink()
        raise
    mark().unlink()


def refuse_unfinished_restore() -> None:
    """Stops other work on a half-restored site. Setting it up would start a second log under its origin."""
    if mark().exists():
        raise Refused(
            f"A restore into {settings.DATA_DIR} was interrupted, or is still running. "
            "Run the same “trustindex restore” again to finish it.\n"
            f"To give it up, delete {mark()} and any folder “restoring” beside it."
        )
