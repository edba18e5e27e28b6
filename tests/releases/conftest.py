from functools import partial

import pytest

from tests.ranking import pages
from tests.tried.reports import make_tried, make_tried_version


@pytest.fixture
def read(client, db):
    return partial(pages.read, client)


@pytest.fixture
def version(db):
    return make_tried_version()


@pytest.fixture
def first(version):
    """Ada 1.0, of January 1: `a.1` passed, `a.2` failed, `b.1` depends, and `b.2` was read as Yes."""
    read = {
        "item": "b.2",
        "answer": "Y",
        "note": "In the manual.",
        "evidence": ["https://example.org/manual"],
    }
    return make_tried("Ada", version, checks=[read])
