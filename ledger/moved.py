"""Keeps a released name importable from its old place after it moves."""

import sys
from pkgutil import resolve_name
from typing import Any


def moved_module(old: str, new: str) -> None:
    """Makes the module `old` another name for `new`. Call it from the old file, with `__name__`."""
    sys.modules[old] = resolve_name(new)


def moved_names(old: str, **places: str) -> None:
    """Lets the module `old` still offer each name: `moved_names(__name__, name="new.module:name")`.

    A name is looked up when it is asked for, so it may have moved to a higher layer.
    """

    def find(name: str) -> Any:
        if name not in places:
            raise AttributeError(f"module {old!r} has no attribute {name!r}")
        return resolve_name(places[name])

    vars(sys.modules[old])["__getattr__"] = find
