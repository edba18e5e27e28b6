"""Gives every test that uses the database a provisioned log."""

import pytest
from django.db import connection

from ledger import guards, keystore
from ledger.provisioning import provision

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def uses_test_database(test):
    return bool(DATABASE_FIXTURES & set(test.fixturenames) or test.get_closest_marker("django_db"))


@pytest.fixture(autouse=True)
def _provisioned_log(request):
    if not uses_test_database(request.node):
        yield
        return
    request.getfixturevalue("db")
    is_rolled_back = connection.in_atomic_block
    for path in keystore.files():
        path.unlink()
    provision()
    yield
    if not is_rolled_back:
        # The flush that follows would be refused. It sends `post_migrate`, which puts the guards back.
        guards.lift()
