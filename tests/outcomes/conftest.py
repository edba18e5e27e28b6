import pytest

from trustindex.cli import main


@pytest.fixture
def outcomes(capsys):
    """Runs the command in this process, and gives its exit status, its output and its errors."""

    def run(*words):
        status = main(["outcomes", *map(str, words)])
        return status, *capsys.readouterr()

    return run
