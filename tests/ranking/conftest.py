from functools import partial

import pytest

from tests.ranking import pages, stories


@pytest.fixture
def read(client, db):
    return partial(pages.read, client)


@pytest.fixture
def three(db):
    return stories.three_agents()


@pytest.fixture
def eventful(db):
    return stories.eventful_index()
