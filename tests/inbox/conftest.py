import pytest

from tests.journeys.busy_site import client_of


@pytest.fixture
def desk(editor):
    return client_of(editor)
