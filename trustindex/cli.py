"""The `trustindex` command. Those that need no database start without Django."""

import argparse
import atexit
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from evaluations.terminal import printable
from ledger.errors import Refused

# Each module offers `add_arguments(parser)` and `run(arguments) -> exit status`.
STANDALONE_COMMANDS = {
    "verify": "evaluations.audit.verify_command",
    "record": "evaluations.outcomes.record_command",
    "outcomes": "evaluations.outcomes.outcomes_command",
    "lab": "evaluations.lab.command",
    "ask_policy": "selfcheck.ask_policy_command",
}
# `make reference` writes it from the commands' own help, which would take a second to import.
OVERVIEW = Path(__file__).with_name("overview.txt")


def standalone_parser(name: str) -> argparse.ArgumentParser:
    module = import_module(STANDALONE_COMMANDS[name])
    parser = argparse.ArgumentParser(prog=f"trustindex {name}", description=module.__doc__)
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
    return parser


def _collect_garbage_rarely() -> None:
    """Imports make many objects and little garbage. Looking for it takes a third of a short command."""
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if len(words) == 2 and words[0] == "help":
        words = [words[1], "--help"]
    if words and words[0] in ("help", "--help", "-h"):
        print(OVERVIEW.read_text("utf-8"), end="")
        return 0
    if words[:1] == ["outcomes"]:
        # numpy would start a thread for each core, which costs time and memory and is never used.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if words and words[0] in STANDALONE_COMMANDS:
            arguments = standalone_parser(words[0]).parse_args(words[1:])
            return int(arguments.run(arguments))
        if argv is None:
            _collect_garbage_rarely()
        from trustindex.site_commands import run_site_command

        return run_site_command(words)
    except Refused as refusal:
        # It may quote a name from a file or from the database.
        print(*map(printable, str(refusal).split("\n")), sep="\n", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
