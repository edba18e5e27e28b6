import pytest
from django.test import Client

from tests.factories import make_evaluation, make_version


@pytest.fixture
def version(db):
    return make_version()


@pytest.fixture
def evaluation(version):
    """It scores 50.0: items a.1 and b.1 are Y."""
    return make_evaluation("Alpha", "YNYN", version)


@pytest.fixture
def desk(editor):
    client = Client()
    client.force_login(editor)
    return client
