"""Works through the uploads that wait. The database is the queue: a message only says to look at it."""

import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from filelock import FileLock, Timeout

from evaluations.causes import gettext_noop
from evaluations.outcomes.models import OPEN, Upload
from evaluations.outcomes.notices import notice
from evaluations.outcomes.streams.erasing import delete_spent_files
from evaluations.outcomes.streams.importing import close_upload, import_upload
from evaluations.outcomes.streams.store import drop_staged_lines
from ledger.moved import moved_names

# A file that kills its worker every time must not block its stream for good.
MAX_TRIES = 5
GAVE_UP = gettext_noop("The import broke off again and again, and was given up. The server’s log says why.")

logger = logging.getLogger(__name__)
moved_names(__name__, ABANDONED_SECONDS="evaluations.outcomes.streams.erasing:ABANDONED_SECONDS")


def _open_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(state__in=OPEN).order_by("pk")


def work_through(stream_id: int, *, wait: bool = False) -> None:
    """Imports a stream's uploads in order. A dead process loses its lock, so its job can be taken over."""
    folder = Path(settings.DATA_DIR, "locks")
    folder.mkdir(parents=True, exist_ok=True)
    waiting = _open_uploads().filter(stream=stream_id)
    with suppress(Timeout):
        # Asked outside the lock, to catch an upload whose own job found the lock taken.
        while waiting.exists():
            with FileLock(folder / f"stream-{stream_id}.lock", blocking=wait):
                if upload := waiting.first():
                    _try(upload)


def _try(upload: Upload) -> None:
    if upload.tries >= MAX_TRIES:
        drop_staged_lines(upload.stream)
        close_upload(upload, Upload.State.REFUSED, [notice(GAVE_UP)])
    else:
        upload.state, upload.tries, upload.progress = Upload.State.RUNNING, upload.tries + 1, 0
        upload.save()
        import_upload(upload)
    upload.path.unlink(missing_ok=True)


def sweep() -> None:
    """Imports the uploads that still wait after a lost message, an outage or a killed worker."""
    for stream_id in dict.fromkeys(_open_uploads().values_list("stream", flat=True)):
        try:
            work_through(stream_id)
        except Exception:
            logger.exception("An import into stream %d broke off, and will be tried again.", stream_id)
    delete_spent_files()
