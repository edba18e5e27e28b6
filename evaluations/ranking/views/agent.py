"""An agent's page, showing the evaluation that counts or any other that was published."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from evaluations.agents import agent_directory
from evaluations.latest import latest_of
from evaluations.models import Agent, Evaluation, Score, Withdrawal
from evaluations.outcomes.streams.rates import measured_rates
from evaluations.parameters import Reading, reader_page
from evaluations.ranking.history import history_chart, moves_of
from evaluations.ranking.records import answers_seen, former_names, load_amendments, names_seen, redacted
from evaluations.ranking.rows import is_old
from ledger.errors import Refused
from methodology.checklist import checklist_of
from methodology.names import is_id


@reader_page
def agent_page(
    request: HttpRequest, reading: Reading, slug: str, evaluation_id: int | None = None
) -> HttpResponse:
    agent = Agent.objects.annotate(redacted=redacted()).filter(slug=slug).first() if is_id(slug) else None
    if agent is None:
        if evaluation_id is not None:
            raise Http404
        return redirect(_called(slug).get_absolute_url() + reading.query)

    viewpoint = reading.viewpoint
    names = list(names_seen(viewpoint).filter(agent=agent))
    if not names:
        raise Http404
    agent.name = names[-1].name
    evaluations = {
        evaluation.pk: evaluation
        for evaluation in viewpoint.evaluations()
        .filter(agent=agent)
        .select_related("entry", "version__entry")
        .annotate(redacted=redacted())
        .order_by("entry")
    }
    if evaluation_id is not None and evaluation_id not in evaluations:
        raise Http404
    context: dict[str, Any] = {
        "reading": reading,
        "agent": agent,
        "former_names": former_names(names),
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
    ranking = reading.ranking()
    standing = ranking.find(agent.slug)
    # With every evaluation withdrawn, the latest stays on view.
    default = standing.evaluation_id if standing else latest_of(list(evaluations.values())).pk
    evaluation = evaluations[evaluation_id or default]
    counts = standing is not None and standing.evaluation_id == evaluation.pk
    moves = moves_of(records, ranking.version)
    context |= _evaluation_context(evaluation, scores, withdrawals, reading)
    context |= {
        "ranking": ranking,
        "standing": standing if counts else None,
        "rank_range": ranking.rank_range(standing) if standing and counts else None,
        "is_superseded": standing is not None and not counts,
        "moves": moves,
        "chart": history_chart(moves),
        "amendments": load_amendments(
            [move.record.entry_id for move in moves[::-1] if move.cause.is_amendment]
        ),
        # Its axes and items are explained as they stood in its own version.
        "checklist_query": (
            reading if evaluation.version == ranking.version else Reading(viewpoint, evaluation.version.label)
        ).query,
    }
    return render(request, "ranking/agent.html", context)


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
    evaluation: Evaluation, scores: list[Score], withdrawals: list[Withdrawal], reading: Reading
) -> dict[str, Any]:
    score = [score for score in scores if score.evaluation_id == evaluation.pk][-1]
    checklist = checklist_of(evaluation.version)
    answers = {
        answer.item_id: answer for answer in answers_seen(reading.viewpoint).filter(evaluation=evaluation)
    }
    assert evaluation.date is not None
    return {
        "evaluation": evaluation,
        "score": score,
        "checklist": checklist,
        "sections": [
            (axis, score.result.axes[axis.key], [(item, answers[item.pk]) for item in items])
            for axis, items in checklist.sections
        ],
        "close_calls": sum(answer.close_call for answer in answers.values()),
        "has_evidence": any(answer.evidence for answer in answers.values()),
        "is_old": is_old(evaluation.date, reading.viewpoint),
        "withdrawal": next((each for each in withdrawals if each.evaluation_id == evaluation.pk), None),
    }
