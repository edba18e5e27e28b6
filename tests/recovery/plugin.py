"""Sites in processes of their own, on the kind of database that the suite is using."""

import os
import subprocess
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.processes import Site

POSTGRESQL = os.environ.get("DATABASE_URL", "")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A folder with `backup.zip` and `export`, as this release writes them."""
    folder = tmp_path_factory.mktemp("sample")
    command = [sys.executable, "-m", "tests.recovery.make_sample", folder]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    return folder


def on_the_server(statement):
    with psycopg.connect(urlsplit(POSTGRESQL)._replace(path="/postgres").geturl(), autocommit=True) as server:
        server.execute(statement)


@pytest.fixture
def new_site(tmp_path):
    """Makes sites that have never run, by default on the kind of database that the suite is using."""
    with ExitStack() as cleanup:

        def make(postgresql=bool(POSTGRESQL), **settings):
            name = f"restored_{uuid.uuid4().hex}"
            if postgresql:
                on_the_server(f"CREATE DATABASE {name}")
                cleanup.callback(on_the_server, f"DROP DATABASE {name} WITH (FORCE)")
                settings["DATABASE_URL"] = urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()
            (tmp_path / name).mkdir()
            return cleanup.enter_context(Site(tmp_path / name, **settings))

        yield make
