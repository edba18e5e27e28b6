"""Runs a check and appends its verdict to an outcome ledger. Its exit status decides, and is passed on."""

import argparse
import sys

from evaluations.arguments import number
from evaluations.outcomes import options
from evaluations.outcomes.recording.check import CANNOT_RUN, NOT_FOUND, TIMED_OUT, run_check
from trustindex_base.recording import LONGEST_WHY, ending, record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE --agent AGENT --task TASK [options] -- COMMAND..."
    parser.add_argument("file", metavar="FILE", help="the JSON Lines ledger, created if need be")
    parser.add_argument("--agent", required=True, help="who did the work")
    parser.add_argument("--task", required=True, help="the task's name, the same for every try at it")
    parser.add_argument("--goal", default="", help="what the check shows, in words")
    parser.add_argument(
        "--confidence", type=options.proportion, metavar="P", help="how sure the agent was, from 0 to 1"
    )
    parser.add_argument("--model", default="", help="the model that the agent used")
    parser.add_argument("--version", default="", help="the agent's version, such as a commit")
    parser.add_argument("--cost", type=number(0), metavar="X", help="what the attempt cost, in any one unit")
    parser.add_argument(
        "--timeout",
        type=options.number("a number of seconds above 0", lambda seconds: seconds > 0),
        metavar="SECONDS",
        help=f"stop the check after this long, and record a failure with status {TIMED_OUT}",
    )
    # PARSER, unlike "+", leaves alone any "--" among the command's own words.
    parser.add_argument(
        "command", nargs=argparse.PARSER, metavar="COMMAND", help="the check, run with no shell"
    )


def run(arguments: argparse.Namespace) -> int:
    command = arguments.command[1:] if arguments.command[0] == "--" else arguments.command
    labels = {key: getattr(arguments, key) for key in ("agent", "task", "goal", "confidence")}
    labels |= {key: getattr(arguments, key, None) for key in ("model", "version", "cost")}
    with record(arguments.file, **labels) as attempt:
        status, output = run_check(command, timeout=arguments.timeout)
        prefix = f"exit={status} "
        attempt.passed, attempt.why = status == 0, prefix + ending(output, LONGEST_WHY - len(prefix))
    if status in (TIMED_OUT, CANNOT_RUN, NOT_FOUND):
        print(f"record: {output.rpartition(chr(10))[2]}", file=sys.stderr)
    return status
