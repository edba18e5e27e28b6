"""Reports on outcome files: pass rates with intervals, regressions, failure patterns and calibration."""

import argparse
import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from evaluations.outcomes import options
from evaluations.outcomes.asking.model import Setting
from evaluations.outcomes.claims import Claim, Judgement
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading
from evaluations.outcomes.readers.notes import Unreadable
from evaluations.outcomes.report import Report, analyse_files
from evaluations.outcomes.report.overview import claim_sentence
from evaluations.outcomes.report.page import page
from evaluations.terminal import printable
from ledger.errors import Refused
from ledger.files import write_whole

STANDARD_INPUT = "-"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="JSON Lines, CSV, a benchmark's report, JUnit XML, a Harbor job folder, or - for stdin",
    )
    parser.add_argument(
        "--total",
        type=int,
        metavar="N",
        help="how many attempts there should be; missing ones count as not passed",
    )
    parser.add_argument(
        "--claim",
        type=_claim,
        action="append",
        default=[],
        metavar="TEXT",
        help='such as "pass_rate >= 0.9" or "pass^4 >= 0.5"; may be repeated; the exit status is 1 unless '
        "all are supported",
    )
    parser.add_argument(
        "--html", type=Path, metavar="OUT", help="also write one self-contained page with charts"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--agent", metavar="NAME", help="use only this agent's attempts")
    parser.add_argument(
        "--ask-cost",
        type=options.proportion,
        default=Setting.ask_cost,
        metavar="C",
        help="what a question costs, as a share of a task's worth (default: %(default)s)",
    )
    parser.add_argument(
        "--encoding", default="utf-8", help="of the files, such as cp949 (default: %(default)s)"
    )
    parser.add_argument("--date-order", choices=("dmy", "mdy"), help="how to read a date such as 01/02/2026")


def _claim(text: str) -> Claim:
    try:
        return Claim.parse(text)
    except BadInput as fault:
        raise argparse.ArgumentTypeError(printable(str(fault))) from None


def run(arguments: argparse.Namespace) -> int:
    if arguments.html and arguments.html.resolve() in {Path(file).resolve() for file in arguments.files}:
        raise Refused(f"--html would overwrite {arguments.html}, which is being read.")
    try:
        report = analyse_files(
            _readings(arguments), total=arguments.total, ask_cost=arguments.ask_cost, agent=arguments.agent
        )
    except BadInput as fault:
        raise Refused(printable(str(fault))) from fault
    claims = [claim.judge(report) for claim in arguments.claim]
    if arguments.html:
        write_whole(arguments.html, page(report, claims).encode())
    try:
        _print(report, claims, as_json=arguments.json)
    except BrokenPipeError:
        # A program such as `head` has closed the pipe. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    unsupported = [claim for claim in claims if claim["verdict"] != "supported"]
    if unsupported and (arguments.json or not sys.stdout.isatty()):
        print(*map(claim_sentence, unsupported), sep="\n", file=sys.stderr)
    return 1 if unsupported else 0


def _print(report: Report, claims: list[Judgement], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps({**report, "claims": claims}, indent=2, allow_nan=False))
    else:
        from evaluations.outcomes.report import terminal

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        terminal.show(report, claims)
    sys.stdout.flush()


def _readings(arguments: argparse.Namespace) -> Iterator[Reading]:
    for name in arguments.files:
        path = Path(name)
        with tempfile.NamedTemporaryFile() as copy:
            # A file is read twice, once to recognise it, and a pipe cannot be.
            if name == STANDARD_INPUT or path.is_fifo():
                with sys.stdin.buffer if name == STANDARD_INPUT else path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, copy)
                copy.flush()
                path = Path(copy.name)
            yield Reading(
                path,
                name="standard input" if name == STANDARD_INPUT else name,
                encoding=arguments.encoding,
                date_order=arguments.date_order,
                on_unreadable=_name_on_stderr,
            )


def _name_on_stderr(line: Unreadable) -> None:
    print(printable(f"{line['file']}: {line['reason']['message']}"), file=sys.stderr)
