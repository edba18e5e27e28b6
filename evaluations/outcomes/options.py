"""Command-line options that `record`, `outcomes` and `import_outcomes` share."""

import argparse
import math
from functools import partial

from evaluations import arguments
from evaluations.spellings import DATE_ORDERS

number = partial(arguments.checked, float)
proportion = arguments.number(0, 1)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    """The options that say how a file is read."""
    parser.add_argument(
        "--task-field",
        default="",
        metavar="PATH",
        help="the key or column that names the task, such as doc.id",
    )
    parser.add_argument(
        "--passed-field",
        default="",
        metavar="PATH",
        help="the key, column or score that gives the verdict, such as metrics.exact_match",
    )
    parser.add_argument(
        "--threshold", type=number("a number", math.isfinite), metavar="X", help="the least score that passes"
    )
    parser.add_argument("--encoding", default="utf-8", help="such as cp949 (default: %(default)s)")
    parser.add_argument("--date-order", choices=DATE_ORDERS, help="how to read a date such as 01/02/2026")
