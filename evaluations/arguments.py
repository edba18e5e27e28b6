"""Argument types for the commands. A value that does not parse is wrong usage."""

import datetime
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from evaluations.terminal import printable

Number = TypeVar("Number", int, float)
UNLIMITED = sys.float_info.max


def checked(
    convert: Callable[[str], Number], wanted: str, allowed: Callable[[Number], bool]
) -> Callable[[str], Number]:
    def parse(text: str) -> Number:
        with suppress(ValueError):
            if allowed(value := convert(text)):
                return value
        raise ArgumentTypeError(f"must be {wanted}, not {text!r}")

    return parse


def whole_number(least: int, most: float = UNLIMITED) -> Callable[[str], int]:
    return checked(int, f"a whole number {_span(least, most)}", lambda value: least <= value <= most)


def number(least: float, most: float = UNLIMITED) -> Callable[[str], float]:
    return checked(float, f"a number {_span(least, most)}", lambda value: least <= value <= most)


def _span(least: float, most: float) -> str:
    return f"of {least} or more" if most == UNLIMITED else f"from {least} to {most}"


def date_argument(typed: str) -> datetime.date:
    from evaluations.spellings import read_date

    try:
        return read_date(typed)
    except ValueError as error:
        raise ArgumentTypeError(printable(str(error))) from None
