"""Adds the marks by which `make test` and `.ci/run` choose tests, so that nobody has to remember them."""

import pytest

from tests.ledger.plugin import uses_test_database

NOT_QUICK = {"slow", "browser", "deployment"}


# Before pytest applies `-m`.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        marks = {mark.name for mark in test.iter_markers()}
        if not NOT_QUICK & marks:
            test.add_marker("quick")
        if "one_database" not in marks and (uses_test_database(test) or "new_site" in test.fixturenames):
            test.add_marker("database")
