"""Reports on outcome files: pass rates with intervals, regressions, failure patterns and calibration."""

import argparse
import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from evaluations.arguments import whole_number
from evaluations.outcomes import options
from evaluations.outcomes.asking.model import Setting
from evaluations.outcomes.claims import Claim, Judgement
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import Reading
from evaluations.outcomes.readers.notes import Unreadable
from evaluations.outcomes.report import Report
from evaluations.outcomes.report.analysis import read_run
from evaluations.outcomes.report.baseline import compare_runs
from evaluations.outcomes.report.changes import verdict_sentence
from evaluations.outcomes.report.markdown import markdown
from evaluations.outcomes.report.overview import claim_sentence
from evaluations.outcomes.report.page import page
from evaluations.terminal import printable
from ledger.errors import Refused
from ledger.files import write_whole

STANDARD_INPUT = STANDARD_OUTPUT = "-"
OUTCOME_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xml", ".eval")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(wrong_usage=parser.error)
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
        "--baseline",
        action="append",
        default=[],
        metavar="FILE",
        help="an earlier run to compare with, task by task; the exit status is 1 if this run is "
        "significantly worse; may be repeated for a run in several files",
    )
    parser.add_argument(
        "--max-broken",
        type=whole_number(0),
        metavar="N",
        help="with --baseline, also exit with 1 if more than N tasks broke",
    )
    parser.add_argument(
        "--markdown",
        nargs="?",
        const=STANDARD_OUTPUT,
        metavar="OUT",
        help="also write a summary for a pull request; with no OUT, print it in place of the report",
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
    options.add_reading_arguments(parser)


def _claim(text: str) -> Claim:
    try:
        return Claim.parse(text)
    except BadInput as fault:
        raise argparse.ArgumentTypeError(printable(str(fault))) from None


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)
    report = _report(arguments)
    claims = [claim.judge(report) for claim in arguments.claim]
    if arguments.html:
        write_whole(arguments.html, page(report, claims).encode())
    if arguments.markdown not in (None, STANDARD_OUTPUT):
        write_whole(Path(arguments.markdown), markdown(report, claims).encode())
    try:
        _print(report, claims, as_json=arguments.json, as_markdown=arguments.markdown == STANDARD_OUTPUT)
    except BrokenPipeError:
        # A program such as `head` has closed the pipe. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    failures = [claim_sentence(claim) for claim in claims if claim["verdict"] != "supported"]
    if "baseline" in report and not report["baseline"]["ok"]:
        failures.append(verdict_sentence(report["baseline"]))
    if failures and (arguments.json or not sys.stdout.isatty()):
        print(*failures, sep="\n", file=sys.stderr)
    return 1 if failures else 0


def _check_usage(arguments: argparse.Namespace) -> None:
    if arguments.max_broken is not None and not arguments.baseline:
        arguments.wrong_usage("--max-broken needs --baseline")
    if arguments.json and arguments.markdown == STANDARD_OUTPUT:
        arguments.wrong_usage("with --json, --markdown needs a file to write to")
    read = {Path(file).resolve() for file in (*arguments.files, *arguments.baseline)}
    for option, out in (("--html", arguments.html), ("--markdown", arguments.markdown)):
        if out and out != STANDARD_OUTPUT and Path(out).resolve() in read:
            raise Refused(f"{option} would overwrite {out}, which is being read.")
    # In `--markdown a.jsonl b.jsonl`, the first file would be lost.
    if arguments.markdown and arguments.markdown.lower().endswith(OUTCOME_SUFFIXES):
        raise Refused(f"--markdown would overwrite {arguments.markdown}. Put the files to read before it.")


def _report(arguments: argparse.Namespace) -> Report:
    read = partial(read_run, ask_cost=arguments.ask_cost, agent=arguments.agent)
    try:
        new = read(_readings(arguments.files, arguments), total=arguments.total)
        if arguments.baseline:
            old = read(_readings(arguments.baseline, arguments))
            new.report["baseline"] = compare_runs(new, old, max_broken=arguments.max_broken)
    except BadInput as fault:
        raise Refused(printable(str(fault))) from fault
    except MemoryError:
        raise Refused("There is not enough memory for these files. Report on fewer at a time.") from None
    return new.report


def _print(report: Report, claims: list[Judgement], *, as_json: bool, as_markdown: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if as_json:
        print(json.dumps({**report, "claims": claims}, indent=2, allow_nan=False))
    elif as_markdown:
        print(markdown(report, claims), end="")
    else:
        from evaluations.outcomes.report import terminal

        terminal.show(report, claims)
    sys.stdout.flush()


def _readings(names: list[str], arguments: argparse.Namespace) -> Iterator[Reading]:
    for name in names:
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
                task_field=arguments.task_field,
                passed_field=arguments.passed_field,
                threshold=arguments.threshold,
            )


def _name_on_stderr(line: Unreadable) -> None:
    print(printable(f"{line['file']}: {line['reason']['message']}"), file=sys.stderr)
