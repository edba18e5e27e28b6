"""Running the self-audit, and keeping its result."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from django.db import DatabaseError, transaction
from django.utils import timezone

from evaluations.audit.isolation import one_moment
from evaluations.audit.models import SelfAudit
from evaluations.audit.self_audit import carried, copies, reports, results, stored_log, streams
from ledger import guards, signing
from ledger.errors import Refused
from ledger.reading import log_size

MAX_PROBLEMS = 20
logger = logging.getLogger(__name__)


def run_self_audit() -> SelfAudit:
    at = timezone.now()
    with one_moment():
        size, problems = log_size(), data_problems()
    problems += _safeguard_problems()
    with transaction.atomic():
        SelfAudit.objects.filter(at__lt=at).delete()
        result = SelfAudit.objects.create(at=at, size=size, problems=problems)
    for problem in problems:
        logger.error("Self-audit: %s", problem)
    return result


def data_problems() -> list[str]:
    """Where the tables differ from the ledger. Call it inside `one_moment` or another transaction."""
    try:
        replay = stored_log.replay_stored_log()
    except Refused as fault:
        return [str(fault)]
    comparisons: list[Callable[[], Iterable[str]]] = [
        stored_log.index_problems,
        partial(results.checklist_problems, replay.catalogue),
        partial(results.score_problems, replay.history),
        partial(results.answer_problems, replay.history),
        partial(carried.origin_problems, replay.history),
        partial(results.ranking_problems, replay.history),
        copies.fact_problems,
        copies.prose_problems,
        partial(streams.line_problems, replay),
        partial(reports.withheld_problems, replay),
        reports.misfiled_checks,
        streams.figure_problems,
    ]
    return list(islice((problem for compare in comparisons for problem in _tried(compare)), MAX_PROBLEMS))


def _tried(compare: Callable[[], Iterable[str]]) -> Iterator[str]:
    """Runs one comparison. Altered rows can hold anything, so an exception counts as a problem too."""
    try:
        yield from compare()
    except DatabaseError:
        raise
    except Exception:
        logger.exception("The self-audit met data that it cannot read.")
        yield "Some stored data cannot be read. The server's log has the details."


def _safeguard_problems() -> list[str]:
    problems = []
    if guards.missing():
        problems.append("The database's triggers, which keep the ledger append-only, are missing.")
    try:
        signing.signer()
    except Refused as stopped:
        # The cause names files on the server.
        logger.error("%s", stopped)
        problems.append("Publishing has stopped: the signing key or the newest entries are missing.")
    return problems
