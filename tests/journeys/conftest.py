import pytest

from tests.journeys.busy_site import BusySite


@pytest.fixture
def site(db):
    return BusySite()
