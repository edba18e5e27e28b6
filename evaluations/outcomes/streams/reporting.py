"""Works out a stream's report when its lines change, so that no page ever reads a line."""

from collections.abc import Callable, Iterator
from typing import Any

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.models import Batch, Stream
from evaluations.outcomes.notices import Notice, notice
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.report import Report, analyse
from evaluations.outcomes.report.analysis import SKIPPED, UNREADABLE
from evaluations.outcomes.streams.lines import decode_attempt
from evaluations.outcomes.streams.store import read_lines

MAX_FILE_WARNINGS = 20
LINES_A_STEP = 10_000
FIGURES = ("total", "passed", "tasks", "pass_rate", "interval", "last_time")


def report_on(
    stream: Stream, adding: Batch | None = None, progress: Callable[[float], None] = lambda share: None
) -> Report:
    """The stream's report, including the staged lines of the batch `adding`."""
    last = adding.last if adding else stream.lines

    def attempts() -> Iterator[Attempt]:
        for done, line in enumerate(read_lines(stream.pk, 1, last)):
            if not done % LINES_A_STEP:
                progress(done / last)
            yield decode_attempt(line)

    # A ledger is read whole each time, so its latest batch has the warnings for all of it.
    by_file = dict(stream.batch_set.order_by("first").values_list("file_number", "warnings"))
    if adding:
        by_file[adding.file_number] = adding.warnings
    noted = [each for warnings in by_file.values() for each in warnings]
    report = analyse(attempts(), noted=noted)
    distinct = {each["message"]: each for each in noted}
    report["warnings"] += list(distinct.values())[-MAX_FILE_WARNINGS:]
    return report


def figures_of(report: Report) -> dict[str, Any]:
    return {name: value for name, value in report.items() if name in FIGURES}


def without_texts(report: Report) -> Report:
    return {**report, "patterns": [], "broken_tasks": [], "agents": {}, "models": [], "cost": None}


def file_warnings(notes: Notes) -> list[Notice]:
    counts = {UNREADABLE: notes.unreadable, SKIPPED: notes.skipped}
    return [
        *(notice(template, count=count) for template, count in counts.items() if count),
        *notes.warnings,
    ]


def unquoted(said: Notice) -> Notice:
    """The notice without what it quotes from the file, which could be a secret."""
    values = {name: "…" if isinstance(value, str) else value for name, value in said["values"].items()}
    return notice(said["template"], **values)
