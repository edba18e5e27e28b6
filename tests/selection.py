"""Adds the marks by which `make test` and `.ci/run` choose tests, so that nobody has to remember them."""

import pytest

from tests.ledger.plugin import uses_test_database

NOT_QUICK = {"slow", "browser", "deployment"}


# Before pytest applies `-m`.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if not NOT_QUICK & {mark.name for mark in test.iter_markers()}:
            test.add_marker("quick")
        if uses_test_database(test) or "new_site" in test.fixturenames:
            test.add_marker("database")
