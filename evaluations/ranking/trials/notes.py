"""What is said of a trial beside its item's answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.urls import reverse

from evaluations.grading.against import Reason, reasons_by_evaluation
from evaluations.lab.judging.findings import told
from evaluations.lab_reports import reports_of
from evaluations.models import Answer, Evaluation, LabReport
from evaluations.parameters import Reading
from evaluations.ranking.trials.wording import sentences


@dataclass(frozen=True)
class TrialNote:
    url: str
    # The judge's sentences, in the reader's language. Empty if the report has been redacted.
    says: str
    caveats: Sequence[str]
    # Whether the answer's own note says no more than the two above.
    replaces_note: bool
    # Why the answer goes against the trial, if it does.
    reason: Reason | None


def trial_url(slug: str, trial: str, reading: Reading, evaluation: Evaluation | None = None) -> str:
    """A trial's page: by default, for the evaluation that counts."""
    if evaluation:
        return reverse("evaluation_trial", args=[slug, evaluation.pk, trial]) + reading.query
    return reverse("trial", args=[slug, trial]) + reading.query


def add_trial_notes(
    answers: Collection[Answer], reading: Reading, counts: bool = True
) -> dict[int, LabReport]:
    """Gives a `trial_note` to each answer whose trial was run, and returns the reports that it read.

    The answers need their item, evaluation and agent. `counts` says that the ranking uses their evaluations.
    """
    tried = [answer for answer in answers if answer.item.trial and answer.evaluation.report_id]
    if not tried:
        return {}
    reports = reports_of({answer.evaluation_id for answer in tried}, reading.viewpoint)
    against = {answer.evaluation_id for answer in tried if answer.against_trial}
    reasons = reasons_by_evaluation(against, reading.viewpoint) if against else {}
    for answer in tried:
        evaluation, trial = answer.evaluation, answer.item.trial
        report = reports[evaluation.pk].parsed
        result = report.trials.get(trial) if report else None
        if not answer.verdict and not (result and result.verdict == "inconclusive"):
            continue
        says, caveats, replaces_note = "", [], False
        if report and result:
            findings = report.findings(trial)
            says, caveats = sentences(findings), result.caveats
            replaces_note = answer.note.split() == " ".join([told(findings), *caveats]).split()
        answer.__dict__["trial_note"] = TrialNote(
            trial_url(evaluation.agent.slug, trial, reading, None if counts else evaluation),
            says,
            caveats,
            replaces_note,
            reasons.get((evaluation.pk, answer.item.key)),
        )
    return reports
