"""Keeps finished sessions beside the report, so that an interrupted run goes on where it stopped."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from evaluations.lab.observations import Observed, Session
from ledger.errors import Refused
from ledger.files import write_whole


class Progress(Observed):
    # Names the profile, the package and the lab. Sessions of any other are not reused.
    fingerprint: str
    seconds: float = 0
    sessions: list[Session] = []

    def save(self, report: Path) -> None:
        write_whole(working_files(report)[0], self.model_dump_json(exclude_defaults=True).encode())


def working_files(report: Path) -> tuple[Path, Path]:
    return report.with_name(f"{report.name}.partial"), report.with_name(f"{report.name}.lock")


@contextmanager
def only_run_for(report: Path) -> Iterator[None]:
    """Keeps a second run from writing the same report. The progress is forgotten if the block ends well."""
    partial, lock = working_files(report)
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise Refused(f"Another run is writing {report}.") from None
    except OSError as error:
        raise Refused(f"Cannot write {report}: {error.strerror}.") from None
    with held:
        try:
            yield
            partial.unlink(missing_ok=True)
        finally:
            lock.unlink(missing_ok=True)


def progress_so_far(report: Path, fingerprint: str) -> Progress:
    with suppress(FileNotFoundError, ValidationError):
        saved = Progress.model_validate_json(working_files(report)[0].read_bytes())
        if saved.fingerprint == fingerprint:
            # What interrupted the run may also have broken its last sessions.
            saved.sessions = [session for session in saved.sessions if session.ending == "finished"]
            return saved
    return Progress(fingerprint=fingerprint)
