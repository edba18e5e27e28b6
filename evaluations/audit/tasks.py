from celery import shared_task

from evaluations.audit.self_audit.running import run_self_audit


@shared_task
def self_audit() -> None:
    run_self_audit()
