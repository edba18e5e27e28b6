"""A program written against the release's Python names keeps working."""

import json
import subprocess
import sys

import pytest

from tests.processes import Site
from tests.released import names
from tests.released.names import call_problem, parameters_of
from tests.released.source import ROOT


def test_every_released_name_imports_from_its_old_place_and_takes_its_old_arguments(
    released_source, tmp_path
):
    listed = tmp_path / "names.json"
    for step, source in (("list", released_source), ("check", ROOT)):
        environment = Site(tmp_path, source=source).environment
        command = [sys.executable, names.__file__, step, listed]
        done = subprocess.run(command, cwd=source, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert json.loads(listed.read_text())["evaluations.starter"] == {
        "FOLDER": None,
        "load_starter_edition": [],
    }


@pytest.mark.parametrize(
    ("today", "keeps_working"),
    [
        (lambda a, b=1, *, c=2: None, True),
        (lambda a, b=1, c=2, d=3: None, True),
        (lambda *arguments, **keywords: None, True),
        (lambda a, b, *, c=2: None, False),
        (lambda a, b=1: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, c=2, b=1: None, False),
        (lambda renamed, b=1, *, c=2: None, False),
        (lambda a, b=1, *, c=2, d: None, False),
    ],
)
def test_a_changed_signature_is_noticed(today, keeps_working):
    assert (call_problem(parameters_of(lambda a, b=1, *, c=2: None), today) is None) == keeps_working
