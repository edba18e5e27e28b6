"""From a lab report to a draft's tried answers. Imports and the desk both come through here."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from django.db.models import F
from django.utils.translation import gettext as _

from evaluations.entries import CHECK_SUBMITTED, REPORT_ATTACHED
from evaluations.lab.report import Report, parse_report
from evaluations.models import Evaluation, LabReport, TrialCheck
from evaluations.specs import CheckSpec, Details, SubjectSpec
from evaluations.verdicts import ANSWER_OF, DEPENDS
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import append_all
from methodology.models import Version


@dataclass(frozen=True)
class JudgedReport:
    """A report whose verdicts follow from its observations."""

    content: bytes
    report: Report

    @classmethod
    def of(cls, content: bytes) -> Self:
        report = parse_report(content)
        if differences := list(report.differences()):
            refusal = _("This report’s verdicts do not follow from its observations.")
            raise Refused(" ".join([refusal, *differences]))
        # The sentences become notes, so they too must come from the observations.
        return cls(content, report.judged_again())

    @property
    def hash(self) -> str:
        return sha256(self.content).hexdigest()

    def verdicts(self, trials: Mapping[str, str]) -> dict[str, str]:
        """The verdict on each item that the report decides, given each item's trial."""
        results = {item: self.report.trials.get(trial) for item, trial in trials.items()}
        return {item: each.verdict for item, each in results.items() if each and each.verdict in ANSWER_OF}

    def checks(self, version: Version) -> dict[str, CheckSpec]:
        checks, trials = {}, version.trials
        for item, verdict in self.verdicts(trials).items():
            result = self.report.trials[trials[item]]
            checks[item] = CheckSpec.checked(
                {
                    "item": item,
                    "answer": ANSWER_OF[verdict],
                    "note": " ".join([result.says, *result.caveats]),
                    "close_call": result.close_call or verdict == DEPENDS or bool(result.caveats),
                }
            )
        return checks

    def require_subject(self, slug: str, product_version: str, version: Version) -> None:
        """Refuses a report that is of something else. An empty product version fits any report."""
        if not version.trials:
            raise Refused(_("No item of methodology %(label)s has a trial.") % {"label": version.label})
        if self.report.agent != slug:
            raise Refused(
                _("This report is of the agent “%(reported)s”, and the evaluation is of “%(graded)s”.")
                % {"reported": self.report.agent[:200], "graded": slug}
            )
        if product_version not in ("", self.report.version):
            raise Refused(
                _("This report is of version %(reported)s, and the evaluation is of version %(graded)s.")
                % {"reported": self.report.version[:200], "graded": product_version}
            )


def store_report(actor: Actor, evaluation: Evaluation, judged: JudgedReport) -> dict[int, TrialCheck]:
    """Attaches a report to a draft, and seals a check for each verdict. For use inside an action."""
    version = evaluation.version
    row = LabReport(evaluation=evaluation, content=judged.content, hash=judged.hash)
    evaluation.report = REPORT_ATTACHED.save(actor, row)
    subject = {
        "product_version": judged.report.version,
        "released": judged.report.package.released or evaluation.released,
    }
    for name, value in SubjectSpec.checked(subject).model_dump(include=set(subject)).items():
        setattr(evaluation, name, value)
    evaluation.save()

    verdicts, checks = judged.verdicts(version.trials), judged.checks(version)
    events = [
        CHECK_SUBMITTED.event(evaluation, **check.model_dump(), verdict=verdicts[key])
        for key, check in checks.items()
    ]
    items = {item.key: item for item in version.item_set.all()}
    stored = TrialCheck.objects.bulk_create(
        TrialCheck(
            report=row,
            item=items[key],
            verdict=verdicts[key],
            value=check.answer,
            entry=entry,
            **check.model_dump(include=set(Details.model_fields)),
        )
        for (key, check), entry in zip(checks.items(), append_all(actor, events), strict=True)
    )
    return {check.item_id: check for check in stored}


def trial_checks(evaluation: Evaluation) -> dict[int, TrialCheck]:
    """What the evaluation's report says of each item that it decides, by the item's number."""
    # Asked of the database, since a report may have been attached after `evaluation` was read.
    in_force = TrialCheck.objects.filter(
        report__evaluation=evaluation, report__evaluation__report=F("report")
    )
    return {check.item_id: check for check in in_force}


def is_close_call(value: str, marked: bool, tried: TrialCheck | None) -> bool:
    """Whether an answer is a close call. One that follows its trial cannot drop the trial's own mark."""
    return marked or bool(tried and tried.close_call and tried.value == value)
