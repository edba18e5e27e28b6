"""Hands queued mail to the mail server. No transaction is open meanwhile, so no page waits for it."""

import datetime
import logging
from collections import defaultdict
from contextlib import suppress
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from desk.models import Mail
from trustindex.mail.letters import write

RETRY = datetime.timedelta(minutes=1)
# After a refusal the wait doubles, up to this. The last refusal comes after about five days.
LONGEST_WAIT = datetime.timedelta(days=1)
MOST_REFUSALS = 15

logger = logging.getLogger(__name__)


class NoServer(Exception):
    """The server cannot be reached, or does not let the site sign in."""


def send_waiting(*, at_once: bool = False) -> int:
    """Sends what is due, and returns how many. `at_once` also tries the mail whose next try is later."""
    due = Mail.objects.all() if at_once else Mail.objects.filter(next_try__lte=timezone.now())
    if not settings.SENDS_MAIL or not due.exists():
        return 0
    sent = 0
    # One sender at a time, so none repeats another's mail. A dead process loses its lock.
    with suppress(Timeout), FileLock(settings.DATA_DIR / "locks" / "mail.lock", blocking=at_once):
        # One letter answers all the rows that ask for it, such as a grader's ten assignments.
        rows = defaultdict(list)
        for pk, kind, about in due.order_by("pk").values_list("pk", "kind", "about"):
            rows[kind, about].append(pk)
        for (kind, about), pks in rows.items():
            same = Mail.objects.filter(pk__in=pks)
            try:
                sent += _send(kind, about, same)
            except NoServer as error:
                _put_off(due, str(error))
                break
            except Exception as error:
                logger.exception("A mail could not be written.")
                _put_off(same, type(error).__name__)
    return sent


def _send(kind: str, about: int, rows: QuerySet[Mail]) -> bool:
    if (written := write(kind, about)) is None:
        rows.delete()
        return False
    message, letter = written
    try:
        _hand_over(message)
    except (OSError, ValueError) as error:
        if _is_refusal(error):
            _count_refusal(rows, _problem(error))
        else:
            _put_off(rows, _problem(error))
        return False
    rows.delete()
    letter.when_sent()
    return True


def _hand_over(message: EmailMessage) -> None:
    connection = get_connection()
    try:
        try:
            connection.open()
        except (OSError, ValueError) as error:
            raise NoServer(_problem(error)) from None
        connection.send_messages([message])
    finally:
        # A server that hangs up rudely has still taken the mail.
        with suppress(OSError):
            connection.close()


def _code(error: Exception) -> int:
    if isinstance(error, SMTPRecipientsRefused):
        return min(code for code, _text in error.recipients.values())
    return error.smtp_code if isinstance(error, SMTPResponseException) else 0


def _is_refusal(error: Exception) -> bool:
    """Whether this address or message will never do, as against a fault of the server or of its settings."""
    if isinstance(error, SMTPRecipientsRefused | SMTPDataError):
        return _code(error) >= 500
    return isinstance(error, ValueError)


def _problem(error: Exception) -> str:
    """Never the server's own words: they may quote an address or the password."""
    return f"{type(error).__name__} {_code(error) or getattr(error, 'strerror', '') or ''}".strip()[:200]


def _put_off(rows: QuerySet[Mail], problem: str, wait: datetime.timedelta = RETRY) -> None:
    if rows.exclude(problem=problem).exists():
        logger.warning("Mail was not sent, and will be tried again: %s", problem)
    rows.update(problem=problem, next_try=timezone.now() + wait)


def _count_refusal(rows: QuerySet[Mail], problem: str) -> None:
    refusals = max(rows.values_list("refusals", flat=True), default=0) + 1
    if refusals >= MOST_REFUSALS:
        logger.warning("A mail was refused %d times, and is given up: %s", refusals, problem)
        rows.delete()
    else:
        rows.update(refusals=refusals)
        _put_off(rows, problem, min(RETRY * 2 ** (refusals - 1), LONGEST_WAIT))
