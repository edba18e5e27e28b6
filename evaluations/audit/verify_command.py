"""Audit an exported folder or a live site: its signature, tree, bodies, rules and scores."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from evaluations.audit.verifier.audit import audit
from evaluations.audit.verifier.fetching import Unfetched
from evaluations.audit.verifier.report import report
from evaluations.audit.verifier.sources import CHECKPOINT, KEY, source_at
from evaluations.terminal import printable
from ledger.errors import Invalid, Refused
from ledger.files import write_whole
from ledger.formats.notes import Checkpoint, VerifierKey

PROGRESS_STEP = 1 << 15
MAX_SAVED_BYTES = 1 << 16


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="DIR|URL", help="an export, a mirror of one, or a site's root URL")
    parser.add_argument(
        "--key", metavar="VKEY", help="the log's public key, or a file holding it (default: taken on trust)"
    )
    parser.add_argument(
        "--since", type=Path, metavar="CHECKPOINT", help="prove that the log only grew since this saved file"
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FILE",
        help="if the audit passes, keep its checkpoint for a later --since",
    )


def run(arguments: Namespace) -> int:
    key = None if arguments.key is None else _given_key(arguments.key)
    since = _saved_checkpoint(arguments.since) if arguments.since else None
    try:
        findings = audit(source_at(arguments.source), key=key, since=since, progress=show_progress)
    except Unfetched as fault:
        raise Refused(
            f"NOT CHECKED: the log could not be fetched. This is no sign of tampering.\n{fault}"
        ) from None
    except Refused as fault:
        raise Refused(f"FAILED: {fault}") from None
    for line in report(findings):
        print(printable(line))
    if arguments.save:
        write_whole(arguments.save, findings.note, make_folder=False)
    return 0


def show_progress(done: int, size: int) -> None:
    if done % PROGRESS_STEP == 0 or done == size > PROGRESS_STEP:
        end = "\r" if sys.stderr.isatty() and done < size else "\n"
        print(f"Checked {done:,} of {size:,} entries ({100 * done // size}%)", end=end, file=sys.stderr)


def _given_key(typed: str) -> VerifierKey:
    try:
        return VerifierKey.parse(typed)
    except Invalid as error:
        try:
            return VerifierKey.parse(_saved_text(Path(typed), KEY))
        except Refused:
            raise Refused(f"--key is neither a key nor a file that holds one. {error}") from None


def _saved_checkpoint(path: Path) -> bytes:
    note = f"{_saved_text(path, CHECKPOINT).strip()}\n".encode()
    try:
        Checkpoint.parse_unverified(note)
    except Invalid as error:
        raise Refused(f"{path} is not a saved checkpoint. {error}") from None
    return note


def _saved_text(path: Path, name_in_export: str) -> str:
    """Reads a saved key or checkpoint from a file, with any line endings, or from an export's folder."""
    try:
        with (path / name_in_export if path.is_dir() else path).open(encoding="utf-8-sig") as file:
            return file.read(MAX_SAVED_BYTES)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text.") from None
