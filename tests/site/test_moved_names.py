import sys
from importlib import import_module
from types import ModuleType

import pytest

from ledger.moved import moved_names


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("importing", "publishing.importing"),
        ("management.commands.correct", "publishing.management.commands.correct"),
        ("ranking.parameters", "parameters"),
        ("ranking.reuse.api.parameters", "api_parameters"),
    ],
)
def test_a_module_that_moved_is_the_same_module_in_its_old_place(old, new):
    assert import_module(f"evaluations.{old}") is import_module(f"evaluations.{new}")


def test_a_module_offers_the_names_that_left_it_and_no_others(monkeypatch):
    monkeypatch.setitem(sys.modules, "old_place", ModuleType("old_place"))
    moved_names("old_place", old_name="ledger.moved:moved_names")
    from old_place import old_name

    assert old_name is moved_names
    with pytest.raises(ImportError):
        from old_place import moved_module  # noqa: F401
