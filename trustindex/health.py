"""`/healthz`. Only the loss of the database is a 503: without any other part, readers are still served."""

import os
import shutil

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from ledger.errors import Refused
from ledger.signing import signer
from trustindex.middleware import Handler
from trustindex.tasks import pulse_key, redis_client

FINE = ("ok", "not used", "in-process")
LEAST_FREE_BYTES = 50 * 2**20


def _ledger_parts() -> dict[str, str]:
    try:
        signer()
    except DatabaseError:
        return {"database": "down", "signing": "unknown"}
    except (Refused, OSError):
        return {"database": "ok", "signing": "stopped"}
    return {"database": "ok", "signing": "ok"}


def _task_parts() -> dict[str, str]:
    if not settings.REDIS_URL:
        return {"redis": "not used", "worker": "in-process", "beat": "not used"}
    try:
        alive = {part: redis_client().exists(pulse_key(part)) for part in ("worker", "beat")}
    except RedisError:
        return {"redis": "down", "worker": "unknown", "beat": "unknown"}
    return {"redis": "ok", **{part: "ok" if seen else "down" for part, seen in alive.items()}}


def _disk_trouble() -> dict[str, str]:
    if not os.access(settings.DATA_DIR, os.W_OK):
        return {"disk": "not writable"}
    return {"disk": "full"} if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES else {}


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = _ledger_parts() | _task_parts() | _disk_trouble()
    if parts["database"] != "ok":
        return JsonResponse({"status": "down", **parts}, status=503)
    return JsonResponse(
        {"status": "ok" if all(state in FINE for state in parts.values()) else "degraded", **parts}
    )


def health_first(get_response: Handler) -> Handler:
    """Answers `/healthz` ahead of all checks, since a load balancer asks by IP address and plain HTTP."""
    return lambda request: healthz(request) if request.path_info == "/healthz" else get_response(request)
