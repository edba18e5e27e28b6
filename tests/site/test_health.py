from unittest import mock

from django.db import OperationalError

from tests.processes import free_port
from trustindex.tasks import redis_client


def test_with_no_services_all_is_well(client, db):
    assert client.get("/healthz").json() == {
        "status": "ok",
        "database": "ok",
        "signing": "ok",
        "redis": "not used",
        "worker": "in-process",
        "beat": "not used",
    }


def test_without_redis_or_the_signing_key_readers_are_still_served(client, db, settings, tmp_path):
    settings.REDIS_URL, settings.DATA_DIR = f"redis://127.0.0.1:{free_port()}", tmp_path
    redis_client.cache_clear()
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json().items() >= {"status": "degraded", "redis": "down", "signing": "stopped"}.items()


def test_a_checkpoint_that_cannot_be_read_stops_only_the_signing(client, db, tmp_path):
    with mock.patch("ledger.keystore.checkpoint_path", return_value=tmp_path):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["signing"]) == (200, "stopped")


def test_without_the_database_it_is_a_503(client, db):
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "down")


def test_a_load_balancer_may_ask_by_address_and_plain_http(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"Host": "10.0.0.7:8000"}).json()["status"] == "ok"


def test_a_full_disk_is_named(client, db):
    with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=0)):
        assert client.get("/healthz").json().items() >= {"status": "degraded", "disk": "full"}.items()
