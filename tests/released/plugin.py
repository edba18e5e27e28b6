"""The source of the released commit, for tests that run it beside today's."""

import pytest

from tests.conftest import skip_outside_ci
from tests.processes import Site
from tests.released.source import RELEASE, unpack_release


@pytest.fixture(scope="session")
def released_source(tmp_path_factory):
    """A folder that holds the released commit."""
    folder = tmp_path_factory.mktemp("released-source")
    if not unpack_release(folder):
        skip_outside_ci(f"this copy has no git history with the released commit, {RELEASE}")
    return folder


@pytest.fixture
def released(released_source, tmp_path_factory):
    """A site that has never run, whose commands are the released ones: `released.run("verify", folder)`."""
    with Site(tmp_path_factory.mktemp("released"), source=released_source) as site:
        yield site
