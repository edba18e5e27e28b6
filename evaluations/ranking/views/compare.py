"""Two to four agents side by side."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from evaluations.agents import agent_directory
from evaluations.models import Agent, Answer
from evaluations.outcomes.streams.rates import measured_rates
from evaluations.parameters import BadParameters, Reading, cleaned, query_string, reader_page
from evaluations.ranking.carried import add_doubts, tried_earlier
from evaluations.ranking.choices import own_view
from evaluations.ranking.records import answers_seen
from evaluations.ranking.rows import has_ranges, in_common, rows_for
from evaluations.ranking.templatetags.answers import answer_kind
from evaluations.ranking.trials.notes import add_trial_notes, trial_url
from evaluations.ranking.trials.summary import side_by_side, summary_of
from evaluations.standings import Ranking, Standing
from ledger.errors import Refused
from methodology.checklist import checklist_of
from methodology.models import Item
from methodology.names import Directory

MIN_AGENTS, MAX_AGENTS = 2, 4


class CompareForm(forms.Form):
    differences = forms.IntegerField(required=False, min_value=0, max_value=1)


@dataclass(frozen=True)
class Line:
    item: Item
    # One for each agent; None where its version of the methodology lacks the item.
    answers: list[Answer | None]

    @property
    def differs(self) -> bool:
        return len({answer_kind(each.value, each.any_verdict) if each else None for each in self.answers}) > 1


def _find(directory: Directory[Agent], name: str) -> Agent:
    """`Directory.find` in the reader's language."""
    if agent := directory.get(name):
        return agent
    sentences = [_("No agent is called “%(name)s”.") % {"name": name}]
    if nearest := ", ".join(f"“{shown}”" for _slug, shown in directory.nearest(name)):
        sentences.append(_("Nearest: %(names)s.") % {"names": nearest})
    raise Refused(" ".join(sentences))


def _chosen_agents(values: list[str]) -> list[Agent]:
    """Reads `agents=a,b` or `agents=a&agents=b`. Each is a slug or a name, and a name may hold a comma."""
    directory = agent_directory()
    agents: list[Agent] = []
    try:
        for value in values:
            names = [value] if directory.get(value) else filter(str.strip, value.split(","))
            for name in names:
                if (agent := _find(directory, name)) not in agents:
                    agents.append(agent)
                if len(agents) > MAX_AGENTS:
                    raise Refused(_("Choose at most %(most)d agents.") % {"most": MAX_AGENTS})
    except Refused as refusal:
        raise BadParameters({"agents": str(refusal)}) from None
    return agents


def _query(standings: list[Standing], reading: Reading) -> str:
    agents = ",".join(standing.slug for standing in standings)
    return query_string({"agents": agents, **reading.parameters, **reading.choices})


def _comparison(
    standings: list[Standing], ranking: Ranking, reading: Reading, only_differences: bool
) -> dict[str, Any]:
    versions = {standing.version for standing in standings}
    checklist = checklist_of(max(versions, key=lambda version: version.entry_id or 0))
    evaluations = [standing.evaluation_id for standing in standings]
    found = answers_seen(reading.viewpoint).filter(evaluation__in=evaluations)
    answers = {
        (each.evaluation_id, each.item.key): each for each in found.select_related("evaluation__agent")
    }
    reports = {pk: stored.parsed for pk, stored in add_trial_notes(answers.values(), reading).items()}
    add_doubts(answers.values(), reading.viewpoint)
    summaries = [
        summary_of(report, checklist, partial(trial_url, standing.slug, reading=reading))
        if (report := reports.get(standing.evaluation_id))
        else None
        for standing in standings
    ]
    lines = {
        key: Line(item, [answers.get((evaluation, key)) for evaluation in evaluations])
        for key, item in checklist.items.items()
    }
    rows = rows_for(standings, ranking, reading)
    return {
        "rows": rows,
        "common": in_common(rows) if len(versions) == 1 else None,
        "rates": measured_rates([standing.agent_id for standing in standings], reading.viewpoint),
        "has_ranges": has_ranges(ranking),
        "checklist": checklist,
        "versions_differ": len(versions) > 1,
        "axes": [
            (axis, [standing.result.axes.get(key) for standing in standings])
            for key, axis in checklist.axes.items()
        ],
        "note_languages": {answer.evaluation.language for answer in answers.values()},
        "caveats": [
            (standing.name, caveat)
            for standing, summary in zip(standings, summaries, strict=True)
            for caveat in (summary.caveats if summary else [])
        ],
        "tried_earlier": tried_earlier(standings, reading.viewpoint),
        "harms": side_by_side(summaries),
        "sections": [
            (axis, [lines[item.key] for item in items if lines[item.key].differs or not only_differences])
            for axis, items in checklist.sections
        ],
        "difference_count": sum(line.differs for line in lines.values()),
    }


@reader_page
def compare(request: HttpRequest, reading: Reading) -> HttpResponse:
    only_differences = bool(cleaned(CompareForm(request.GET))["differences"])
    agents = _chosen_agents(request.GET.getlist("agents"))
    own = own_view(reading)
    reading, ranking = own.reading, own.published
    everyone = {standing.slug: standing for standing in ranking.ranked + ranking.unranked}
    standings = [everyone[agent.slug] for agent in agents if agent.slug in everyone]
    options = [(slug, standing.name) for slug, standing in everyone.items()]
    leaders = own.ranking.ranked[:MIN_AGENTS]
    context: dict[str, Any] = {
        "reading": reading,
        "own": own,
        "fits": [own.fit(standing) for standing in standings] if reading.choices else [],
        "query": _query(standings, replace(reading, choices={})),
        "options": sorted(options, key=lambda option: option[1].casefold()),
        "slots": [standing.slug for standing in standings] + [""] * (MAX_AGENTS - len(standings)),
        "leaders": leaders,
        "leaders_query": _query(leaders, reading),
        "unscored": [agent for agent in agents if agent.slug not in everyone],
        "only_differences": only_differences,
    }
    if len(standings) >= MIN_AGENTS:
        context |= _comparison(standings, ranking, reading, only_differences)
    return render(request, "ranking/compare.html", context)
