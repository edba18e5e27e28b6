import logging

from desk.queueing import shared_task
from evaluations.audit.self_audit.running import run_self_audit
from ledger.redacting import finish_owed_scrub

logger = logging.getLogger(__name__)


@shared_task
def self_audit() -> None:
    finish_owed_scrub(tell=logger.warning)
    run_self_audit()
