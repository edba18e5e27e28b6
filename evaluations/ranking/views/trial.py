"""One trial of one agent: what happened, step by step."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from evaluations.lab.judging.trials import TRIALS
from evaluations.lab.report import Report
from evaluations.models import Answer, Evaluation
from evaluations.parameters import Reading, reader_page
from evaluations.ranking.records import answers_seen
from evaluations.ranking.subject import Subject, find_subject
from evaluations.ranking.trials.notes import add_trial_notes, trial_url
from evaluations.ranking.trials.results import tried_evaluations
from evaluations.ranking.trials.story import changes_of, command_for, how_to_set, options_of, run_of
from methodology.checklist import checklist_of


@reader_page
def trial_page(
    request: HttpRequest, reading: Reading, slug: str, trial: str, evaluation_id: int | None = None
) -> HttpResponse:
    subject = find_subject(slug, reading.viewpoint)
    if subject is None or trial not in TRIALS:
        raise Http404
    agent, standing = subject.agent, reading.ranking().find(slug)
    evaluation = subject.evaluations.get(evaluation_id or 0)
    if evaluation_id is None and subject.evaluations:
        evaluation = subject.shown(standing)
    if evaluation is None or not evaluation.report_id or trial not in evaluation.version.trials.values():
        return _no_trial(request, reading, subject, evaluation_id, _tried_earlier(evaluation, trial, reading))

    evaluation.agent = agent
    counts = standing is not None and standing.evaluation_id == evaluation.pk
    checklist = checklist_of(evaluation.version)
    item = next(item for item in checklist.items.values() if item.trial == trial)
    answer = answers_seen(reading.viewpoint).get(evaluation=evaluation, item=item)
    answer.evaluation = evaluation
    stored = add_trial_notes([answer], reading, counts)[evaluation.pk]
    if stored.parsed and trial not in stored.parsed.trials:
        return _no_trial(request, reading, subject, evaluation.pk, _tried_earlier(evaluation, trial, reading))
    context = {
        "reading": reading,
        "agent": agent,
        "evaluation": evaluation,
        "evaluation_url": (agent if counts else evaluation).get_absolute_url() + reading.query,
        "is_superseded": standing is not None and not counts,
        "withdrawal": reading.viewpoint.withdrawals().filter(evaluation=evaluation).first(),
        "checklist": checklist,
        "item": item,
        "answer": answer,
        "stored": stored,
        "others": [
            (other, trial_url(slug, other.trial, reading, None if counts else evaluation))
            for other in checklist.items.values()
            if other.trial and (not stored.parsed or other.trial in stored.parsed.trials)
        ],
        **(_story(stored.parsed, trial) if stored.parsed else {}),
    }
    return render(request, "ranking/trial.html", context)


def _story(report: Report, trial: str) -> dict[str, Any]:
    return {
        "report": report,
        "run": run_of(report, trial),
        "settings": [says for option in options_of(report, trial) if (says := how_to_set(report, option))],
        "careful": run_of(report, trial, careful=True) if report.trials[trial].careful else None,
        "careful_settings": how_to_set(report, "careful"),
        "caveats": report.trials[trial].caveats,
        "changes": changes_of(report, trial),
        "command": command_for(report, trial),
    }


def _tried_earlier(evaluation: Evaluation | None, trial: str, reading: Reading) -> Answer | None:
    answers = answers_seen(reading.viewpoint).filter(evaluation=evaluation, item__trial=trial)
    return answers.exclude(carried_verdict="").first()


def _no_trial(
    request: HttpRequest,
    reading: Reading,
    subject: Subject,
    evaluation_id: int | None,
    earlier: Answer | None,
) -> HttpResponse:
    """Says why there is nothing to show. That a draft has a report is no secret: the ledger says so."""
    drafts = Evaluation.objects.filter(agent=subject.agent, entry=None, abandoned=None).exclude(report=None)
    is_withheld = not reading.is_past and any(evaluation_id in (None, draft.pk) for draft in drafts)
    if not is_withheld and not tried_evaluations().exists():
        raise Http404
    context = {"reading": reading, "agent": subject.agent, "is_withheld": is_withheld, "answer": earlier}
    return render(request, "ranking/no_trial.html", context, status=404)
