"""What the site needs from Redis, a connection pool, the time zone files and a cache of static files."""

import re
import runpy
import socket
import ssl
import subprocess
import threading
import zoneinfo
from contextlib import suppress

import pytest
from celery import Celery
from django.core.management import call_command
from django.db import connection
from django.db.models import QuerySet
from redis import RedisError

import trustindex.settings
from evaluations.audit.repeats import entries_holding
from tests.factories import make_evaluation, make_version


def test_celery_refuses_a_redis_whose_certificate_nobody_vouches_for(tmp_path, monkeypatch):
    pem = tmp_path / "redis.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with context.wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True) as server:

        def shake_hands():
            with suppress(OSError):
                server.accept()[0].close()

        threading.Thread(target=shake_hands, daemon=True).start()
        monkeypatch.setenv("REDIS_URL", f"rediss://127.0.0.1:{server.getsockname()[1]}/0")
        app = Celery(set_as_current=False, fixups=[])
        app.config_from_object(runpy.run_path(trustindex.settings.__file__), namespace="CELERY")
        with app.connection() as broker, pytest.raises(RedisError, match="certificate verify failed"):
            broker.transport.establish_connection()


def test_no_cursor_is_kept_outside_a_transaction(transactional_db, client, monkeypatch):
    make_evaluation("Ada", "YYNN", make_version())
    in_transaction, iterator = [], QuerySet.iterator

    def watched(rows, *given):
        for row in iterator(rows, *given):
            in_transaction.append(connection.in_atomic_block)
            yield row

    monkeypatch.setattr(QuerySet, "iterator", watched)
    for address in ("/answers.csv", "/scores.csv", "/log/bodies.jsonl"):
        assert client.get(address).getvalue()
    entries_holding(["Ada"])
    assert set(in_transaction) == {True}


def test_time_zones_need_no_files_from_the_system():
    zoneinfo.reset_tzpath([])
    try:
        assert "US/Eastern" in zoneinfo.available_timezones()
    finally:
        zoneinfo.reset_tzpath()


def test_hashed_scripts_import_only_hashed_scripts(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "trustindex.static_files.HashedFiles"}
    }
    call_command("collectstatic", "--ignore", "ninja", "--ignore", "vendor", verbosity=0, interactive=False)
    is_hashed = re.compile(r"\.[0-9a-f]{12}\.js$").search
    imported = [
        script.parent / name
        for script in tmp_path.rglob("*.js")
        if is_hashed(script.name)
        for name in re.findall(r'from "(\.[^"]+)";', script.read_text())
    ]
    assert any(path.name.startswith("tlog.") for path in imported)
    assert [path for path in imported if not (is_hashed(path.name) and path.exists())] == []
