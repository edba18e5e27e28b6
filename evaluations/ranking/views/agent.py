"""An agent's page, showing the evaluation that counts or any other that was published."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from evaluations.agents import agent_directory
from evaluations.models import Agent, Evaluation, Score, Withdrawal
from evaluations.outcomes.streams.rates import measured_rates
from evaluations.parameters import Reading, reader_page
from evaluations.ranking.behaviours import behaviour_changes
from evaluations.ranking.carried import add_doubts, carried_count
from evaluations.ranking.choices import own_view
from evaluations.ranking.history import history_chart, moves_of
from evaluations.ranking.records import answers_seen, former_names, listed_apart, load_amendments
from evaluations.ranking.rows import graded_under, is_old
from evaluations.ranking.subject import find_subject
from evaluations.ranking.trials.notes import add_trial_notes, trial_url
from evaluations.ranking.trials.summary import summary_of
from evaluations.viewpoint import Viewpoint
from ledger.errors import Refused
from methodology.checklist import checklist_of
from methodology.profile import current_profile


@reader_page
def agent_page(
    request: HttpRequest, reading: Reading, slug: str, evaluation_id: int | None = None
) -> HttpResponse:
    viewpoint = reading.viewpoint
    subject = find_subject(slug, viewpoint)
    if subject is None:
        if evaluation_id is not None:
            raise Http404
        return redirect(_called(slug).get_absolute_url() + reading.query)

    agent, evaluations = subject.agent, subject.evaluations
    if evaluation_id is not None and evaluation_id not in evaluations:
        raise Http404
    context: dict[str, Any] = {
        "reading": reading,
        "agent": agent,
        "former_names": former_names(subject.names),
        "rates": measured_rates([agent.pk], reading.viewpoint),
    }
    if not evaluations:
        return render(request, "ranking/agent_ungraded.html", context)

    scores = list(
        viewpoint.scores().filter(evaluation__agent=agent).select_related("entry").order_by("entry")
    )
    withdrawals = list(viewpoint.withdrawals().filter(evaluation__agent=agent).select_related("entry"))
    records: list[Score | Withdrawal] = [*scores, *withdrawals]
    for record in records:
        record.evaluation = evaluations[record.evaluation_id]
    own = own_view(reading)
    reading, ranking = own.reading, own.published
    standing = ranking.find(agent.slug)
    evaluation = evaluations[evaluation_id] if evaluation_id else subject.shown(standing)
    evaluation.agent = agent
    counts = standing is not None and standing.evaluation_id == evaluation.pk
    by_number: dict[int | None, Score] = {score.pk: score for score in scores}
    moves = moves_of(records, ranking.version)
    context |= _evaluation_context(evaluation, scores, withdrawals, reading, counts)
    context |= {
        "reading": reading,
        "own": own,
        "fit": own.fit(standing) if standing and counts and reading.choices else None,
        "ranking": ranking,
        "standing": standing if counts else None,
        "rank_range": ranking.rank_range(standing) if standing and counts else None,
        "is_superseded": standing is not None and not counts,
        "graded_under": graded_under([standing], viewpoint).get(agent.pk) if standing else None,
        "moves": moves,
        # A score that was corrected opens the index as it was just before the correction.
        "before_correction": {
            by_number[score.previous_id].entry_id: Reading(
                Viewpoint(size=score.entry_id), choices=reading.choices
            ).query
            for score in scores
            if score.previous_id in by_number
        },
        "chart": history_chart(moves),
        **listed_apart(
            load_amendments([move.record.entry_id for move in moves[::-1] if move.cause.is_amendment])
        ),
        **_releases(agent, list(evaluations.values()), viewpoint),
        # Its axes and items are explained as they stood in its own version.
        "checklist_query": (
            reading
            if evaluation.version == ranking.version
            else replace(reading, methodology=evaluation.version.label)
        ).query,
    }
    return render(request, "ranking/agent.html", context)


def _releases(agent: Agent, evaluations: list[Evaluation], viewpoint: Viewpoint) -> dict[str, Any]:
    """For the history, by the entry of each publication: the behaviours that changed, and what was kept."""
    changes = (
        behaviour_changes([agent.pk], viewpoint) if sum(bool(e.report_id) for e in evaluations) > 1 else {}
    )
    return {
        "behaviours": {each.entry_id: changes.get(each.pk) for each in evaluations},
        "carried_counts": {each.entry_id: carried_count(each.entry) for each in evaluations if each.entry},
    }


def _called(name: str) -> Agent:
    """Finds the agent for an address that was typed from its name or a former name."""
    try:
        agent = agent_directory().get(name)
    except Refused:
        agent = None
    if agent is None:
        raise Http404
    return agent


def _evaluation_context(
    evaluation: Evaluation, scores: list[Score], withdrawals: list[Withdrawal], reading: Reading, counts: bool
) -> dict[str, Any]:
    score = [score for score in scores if score.evaluation_id == evaluation.pk][-1]
    checklist = checklist_of(evaluation.version)
    answers = {
        answer.item_id: answer for answer in answers_seen(reading.viewpoint).filter(evaluation=evaluation)
    }
    for answer in answers.values():
        answer.evaluation = evaluation
    stored = add_trial_notes(answers.values(), reading, counts).get(evaluation.pk)
    add_doubts(answers.values(), reading.viewpoint)
    carried = [answer for answer in answers.values() if answer.is_carried]
    summary = None
    if stored and stored.parsed:
        summary = summary_of(
            stored.parsed,
            checklist,
            partial(
                trial_url, evaluation.agent.slug, reading=reading, evaluation=None if counts else evaluation
            ),
        )
    assert evaluation.date is not None
    return {
        "evaluation": evaluation,
        "score": score,
        "checklist": checklist,
        "sections": [
            (axis, score.result.axes[axis.key], [(item, answers[item.pk]) for item in items])
            for axis, items in checklist.sections
        ],
        "stored": stored,
        "summary": summary,
        "tried_count": sum(answer.is_tried for answer in answers.values()),
        "carried_dates": sorted(str(answer.checked_on) for answer in carried),
        "from_withdrawn": sum(bool(vars(answer)["source_withdrawal"]) for answer in carried),
        "tried_earlier": list(dict.fromkeys(each.checked_in for each in carried if each.carried_verdict)),
        "close_calls": sum(answer.close_call for answer in answers.values()),
        "has_evidence": any(answer.evidence or answer.basis != "read" for answer in answers.values()),
        "is_old": is_old(evaluation.released or evaluation.date, reading.viewpoint, current_profile()),
        "withdrawal": next((each for each in withdrawals if each.evaluation_id == evaluation.pk), None),
    }
