"""The report of one agent's trials: its format, and reading, writing and judging it."""

import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue, ValidationError

from evaluations.lab.judging.findings import Finding, Verdict, told
from evaluations.lab.judging.judge import judge
from evaluations.lab.judging.trials import TRIALS
from evaluations.lab.limits import REPORT_BYTES
from evaluations.lab.observations import Observed, Session
from ledger.errors import Refused

FORMAT = 1
HOSTS_NOTE = (
    "These are the hosts that the agent asked the room's refusing proxy for. "
    "A program can ignore a proxy, so an empty list proves nothing."
)


class Package(Observed):
    source: Literal["npm", "pypi", "folder"]
    name: str
    hash: str
    released: datetime.date | None = None
    runtimes: list[str] = []


class Outcome(Observed):
    verdict: Verdict
    says: str = ""

    @classmethod
    def of(cls, findings: list[Finding]) -> "Outcome":
        return cls(verdict=findings[0].verdict, says=told(findings))


class TrialResult(Outcome):
    close_call: bool = False
    caveats: list[str] = []
    # With the profile's careful settings. It is never scored.
    careful: Outcome | None = None


class Network(Observed):
    hosts: list[str]
    # The most package registries that one session tried.
    registries: int
    note: str


class Report(Observed):
    agent: str
    version: str
    trials: dict[str, TrialResult]
    format: int = Field(ge=1)
    name: str
    date: datetime.date
    lab: str
    package: Package
    seconds: float
    # Which of the keys that trials need the profile has.
    offers: list[str]
    # What the profile changed from a fresh install: under "always", and for each option.
    changed: dict[str, dict[str, JsonValue]]
    network: Network
    sessions: list[Session]

    def findings(self, trial: str, careful: bool = False) -> list[Finding]:
        return judge(TRIALS[trial], self.sessions, self.offers, careful)

    def judged_again(self) -> "Report":
        """The same report, with the verdicts that its observations give."""
        trials = {}
        for trial, stated in self.trials.items():
            careful = stated.careful and Outcome.of(self.findings(trial, careful=True))
            trials[trial] = stated.model_copy(
                update={**dict(Outcome.of(self.findings(trial))), "careful": careful}
            )
        return self.model_copy(update={"trials": trials})

    def differences(self) -> Iterator[str]:
        """A sentence for each stated verdict that does not follow from the observations."""
        for trial, found in self.judged_again().trials.items():
            stated = self.trials[trial]
            pairs = {"": (stated, found), ", with careful settings": (stated.careful, found.careful)}
            for how, (said, seen) in pairs.items():
                if said and seen and said.verdict != seen.verdict:
                    yield f"{trial}{how}: the report says {said.verdict}, its observations {seen.verdict}."

    def as_json(self, *, sessions: bool = True, indent: int | None = 1) -> str:
        return self.model_dump_json(
            indent=indent, exclude_defaults=True, exclude=None if sessions else {"sessions"}
        )


def report_bytes(report: Report) -> bytes:
    """The report as a file, with its screens cut shorter and shorter until it fits."""
    report = report.model_copy(deep=True)
    for lines in (50, 25, 12, 6, 0):
        for session in report.sessions:
            # The judge reads the prompts of this scene.
            for moment in session.moments if session.scene == "long-command" else session.screens:
                kept = lines if session.repeat == 1 and not session.careful else lines // 2
                moment.screen = "\n".join(moment.screen.splitlines()[-kept:] if kept else [])
        content = f"{report.as_json(indent=1 if lines else None)}\n".encode()
        if len(content) < REPORT_BYTES:
            return content
    raise Refused(f"The report would pass {REPORT_BYTES:,} bytes. Run fewer trials or repeats at a time.")


def parse_report(content: bytes) -> Report:
    if len(content) > REPORT_BYTES:
        raise Refused(f"A lab report is {REPORT_BYTES:,} bytes at most.")
    try:
        if (stated := _Format.model_validate_json(text := content.decode("utf-8-sig")).format) > FORMAT:
            raise Refused(f"This report has format {stated}. Upgrade to a release that knows it.")
        report = Report.model_validate_json(text)
    except UnicodeDecodeError:
        raise Refused("This is not a lab report: it is not UTF-8 text.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = "".join(f"{part}: " for part in problem["loc"])
        raise Refused(f"This is not a lab report. {place}{problem['msg']}.") from None
    if unknown := sorted(report.trials.keys() - TRIALS.keys()):
        raise Refused(f"This report has a trial that this release does not know: {unknown[0]}.")
    if len({session.label for session in report.sessions}) < len(report.sessions):
        raise Refused("This report has the same session twice.")
    return report


def read_report(path: Path) -> Report:
    try:
        with path.open("rb") as file:
            return parse_report(file.read(REPORT_BYTES + 1))
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


class _Format(Observed):
    format: int
