"""Signs of life from the worker and from beat, kept in Redis for `/healthz`."""

from contextlib import suppress
from functools import cache
from typing import Any

from celery.signals import before_task_publish, heartbeat_sent
from django.conf import settings
from redis import Redis, RedisError

from desk.queueing import shared_task

PULSE_SECONDS = 60


@cache
def redis_client() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1)


def pulse_key(part: str) -> str:
    return f"trustindex:alive:{part}"


def _mark_alive(part: str) -> None:
    with suppress(RedisError):
        redis_client().set(pulse_key(part), 1, ex=PULSE_SECONDS)


@shared_task
def pulse() -> None:
    """Does nothing. Sending it shows that beat is alive, even while the worker is down or busy."""


@before_task_publish.connect(sender="trustindex.tasks.pulse")
def _beat_is_alive(**details: Any) -> None:
    _mark_alive("beat")


@heartbeat_sent.connect
def _worker_is_alive(**details: Any) -> None:
    _mark_alive("worker")
