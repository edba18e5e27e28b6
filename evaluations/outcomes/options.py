"""Checks on command-line values, shared by `record` and `outcomes`."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress


def number(wanted: str, allowed: Callable[[float], bool]) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if allowed(value := float(text)):
                return value
        raise ArgumentTypeError(f"must be {wanted}, not {text!r}")

    return parse


proportion = number("a number from 0 to 1", lambda value: 0 <= value <= 1)
