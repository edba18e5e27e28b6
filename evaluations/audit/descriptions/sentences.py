"""Fills in each entry's sentence from its leaf. No body is read, so none that is withheld can leak."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from evaluations.audit.descriptions.wording import UNKNOWN, WORDINGS
from evaluations.models import Agent, Evaluation
from ledger.models import Entry

PAGE_OF_FACT = {
    "version": "methodology_version",
    "methodology": "methodology_version",
    "item": "item",
    "entry": "ledger_entry",
}


@dataclass(frozen=True)
class Description:
    entry: Entry
    label: str
    sentence: SafeString


def describe(entries: Sequence[Entry]) -> list[Description]:
    """Takes at most two queries, however many entries there are."""
    evaluations = Evaluation.objects.select_related("agent").in_bulk(_values_of("evaluation", entries))
    agents = Agent.objects.in_bulk(_values_of("agent", entries), field_name="slug")
    descriptions = []
    for entry in entries:
        evaluation = evaluations.get(entry.facts.get("evaluation"))
        agent = evaluation.agent if evaluation else agents.get(entry.facts.get("agent"))
        descriptions.append(_describe(entry, entry.facts | _links(entry.facts, agent, evaluation)))
    return descriptions


def _values_of(fact: str, entries: Sequence[Entry]) -> set[Any]:
    return {entry.facts[fact] for entry in entries if fact in entry.facts}


def _describe(entry: Entry, values: dict[str, Any]) -> Description:
    wording = WORDINGS.get(entry.kind, UNKNOWN)
    escaped = {name: conditional_escape(value) for name, value in {**values, "kind": entry.kind}.items()}
    try:
        sentence = escape(wording.sentence) % escaped
    except KeyError:
        # The log is for good, so it may hold entries that another release wrote with other facts.
        sentence = escape(UNKNOWN.sentence) % escaped
    return Description(entry, str(wording.label), SafeString(sentence))


def _links(facts: dict[str, Any], agent: Agent | None, evaluation: Evaluation | None) -> dict[str, str]:
    links: dict[str, str] = {
        name: _link(reverse(page, args=[facts[name]]), facts[name])
        for name, page in PAGE_OF_FACT.items()
        if name in facts
    }
    if agent:
        links["agent"] = _link(agent.get_absolute_url(), agent.name or agent.slug)
    if evaluation:
        name = _("evaluation %(number)d") % {"number": evaluation.pk}
        links["evaluation"] = _link(evaluation.get_absolute_url(), name) if evaluation.is_published else name
    return links


def _link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)
