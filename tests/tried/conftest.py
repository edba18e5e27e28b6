from functools import partial

import pytest

from tests.grading.steps import start
from tests.ranking import pages
from tests.tried.reports import make_tried_version


@pytest.fixture
def read(client, db):
    return partial(pages.read, client)


@pytest.fixture
def version(db):
    return make_tried_version()


@pytest.fixture
def draft(version, grader):
    """With one grader, and no report or answer."""
    return start(version, grader, name="Ada")
