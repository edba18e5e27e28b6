import pytest

from tests.journeys.busy_site import BusySite
from tests.journeys.people import Person


@pytest.fixture
def site(db):
    return BusySite()


@pytest.fixture
def arrive(new_context, live_server):
    """Each person has a browser of their own, whose console must stay free of errors."""
    people = []

    def arrive(url=live_server.url):
        people.append(Person(new_context().new_page(), url))
        return people[-1]

    yield arrive
    assert [complaint for person in people for complaint in person.complaints] == []
