import pytest

from tests.selfcheck.quiz import Reader, publish_quiz


@pytest.fixture
def version(db):
    return publish_quiz()


@pytest.fixture
def new_reader(live_server):
    """Any script error, or anything that the Content-Security-Policy refuses, fails the test."""
    readers = []

    def make(page):
        readers.append(Reader(page, f"{live_server.url}/selfcheck/"))
        return readers[-1]

    yield make
    assert [error for reader in readers for error in reader.errors] == []


@pytest.fixture
def reader(new_reader, page, version):
    return new_reader(page).arrive()
