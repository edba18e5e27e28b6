from evaluations.grading.inheriting import answers_by_key
from evaluations.publishing.actions import publish_evaluation
from evaluations.publishing.releasing import Release, start_release
from evaluations.specs import CheckSpec, SubjectSpec
from evaluations.tried import JudgedReport
from ledger.actors import OPERATOR
from tests.tried.reports import report_for


def release(source, name, date, answers=(), trials=None, publish=True, version=None):
    """`trials` are the new report's verdicts, where they differ from the first report's."""
    report = None if trials is None else JudgedReport.of(report_for(source.agent.slug, name, **trials))
    checks = [
        CheckSpec(item=item, answer=answer, note="Looked again.") for item, answer in dict(answers).items()
    ]
    new = Release(source, version or source.version, SubjectSpec(product_version=name), checks, report, date)
    draft = start_release(actor=OPERATOR, release=new)
    return publish_evaluation(actor=OPERATOR, evaluation=draft) if publish else draft


def origins(evaluation):
    """For each carried answer: the version and the day of its last check, and that trial's verdict."""
    return {
        key: (answer.checked_in.product_version, answer.checked_on.day, answer.carried_verdict)
        for key, answer in answers_by_key(evaluation.pk).items()
        if answer.is_carried
    }
