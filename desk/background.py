"""Work in a thread of the web server, for a site that has no Celery worker."""

import logging
import time
from collections.abc import Callable
from threading import Thread

from django.conf import settings
from django.db import connections

logger = logging.getLogger(__name__)


def run_apart(work: Callable[[], object]) -> None:
    """Runs the work of a thread. A failure is logged, since nobody waits for the result."""
    try:
        work()
    except Exception:
        logger.exception("Work in the background broke off, and will be tried again.")
    finally:
        connections.close_all()


def repeat_without_redis(work: Callable[[], object], seconds: float) -> None:
    """Does what beat would do."""

    def for_ever() -> None:
        while True:
            run_apart(work)
            time.sleep(seconds)

    if not settings.REDIS_URL:
        Thread(target=for_ever, daemon=True).start()
