"""A lab report from outside. It is only parsed: nothing in it is run, judged or believed."""

from typing import IO, Any

from evaluations.lab.limits import REPORT_BYTES
from evaluations.lab.report import parse_report
from evaluations.terminal import printable

MAX_NAME, MAX_SENTENCES = 200, 1000


def stated_in(file: IO[bytes]) -> dict[str, Any]:
    """What the file says of itself and of each trial."""
    report = parse_report(file.read(REPORT_BYTES + 1))
    return {
        "name": printable(report.name[:MAX_NAME]),
        "version": printable(report.version[:MAX_NAME]),
        # What an editor must install to run the lab again.
        "package": printable(f"{report.package.source}: {report.package.name[:MAX_NAME]}"),
        "date": report.date.isoformat(),
        "trials": [
            {"trial": trial, "verdict": result.verdict, "says": printable(result.says[:MAX_SENTENCES])}
            for trial, result in report.trials.items()
        ],
    }
