"""Argument types for the commands. A value that does not parse is wrong usage."""

import datetime
from argparse import ArgumentTypeError

from evaluations.spellings import read_date
from evaluations.terminal import printable


def date_argument(typed: str) -> datetime.date:
    try:
        return read_date(typed)
    except ValueError as error:
        raise ArgumentTypeError(printable(str(error))) from None
