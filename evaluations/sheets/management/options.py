"""What the two import commands share."""

from argparse import ArgumentParser

from evaluations.sheets.reading.files import DEFAULT_ENCODING

OUTCOMES = {"published": "Published", "drafted": "Drafted", "unchanged": "Unchanged:"}


def add_shared_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--publish", action="store_true", help="publish at once, and not only as a draft")
    parser.add_argument(
        "--encoding",
        default=DEFAULT_ENCODING,
        metavar="NAME",
        help="of CSV, TSV and YAML files, such as cp949 (default: %(default)s)",
    )
    parser.add_argument(
        "--worksheet", default="", metavar="NAME", help="which to read, where a workbook has several tables"
    )
