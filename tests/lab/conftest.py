import pytest

from evaluations.lab.room.walls import require_walls
from ledger.errors import Refused
from tests.conftest import skip_outside_ci


@pytest.fixture(scope="session")
def walls():
    try:
        require_walls()
    except Refused as refusal:
        skip_outside_ci(str(refusal))


@pytest.fixture
def folder(walls, tmp_path, monkeypatch):
    """A place for a profile and its report, with a cache of the lab's own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path
