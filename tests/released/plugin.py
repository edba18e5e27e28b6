"""The source of the released commit, for tests that run it beside today's."""

import subprocess
from pathlib import Path

import pytest

from tests.conftest import skip_outside_ci
from tests.processes import Site

RELEASE = "a8d0620"
ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def released_source(tmp_path_factory):
    """A folder that holds the released commit."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        skip_outside_ci(f"this copy has no git history with the released commit, {RELEASE}")
    folder = tmp_path_factory.mktemp("released-source")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


@pytest.fixture
def released(released_source, tmp_path_factory):
    """A site that has never run, whose commands are the released ones: `released.run("verify", folder)`."""
    with Site(tmp_path_factory.mktemp("released"), source=released_source) as site:
        yield site
