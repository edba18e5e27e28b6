"""Fills in each entry's sentence from its leaf. No body is read, so none that is withheld can leak."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from evaluations.audit.descriptions.wording import MEND, UNKNOWN, WORDINGS, Wording
from evaluations.models import Agent, Evaluation
from evaluations.publishing.entries import CORRECTION_PUBLISHED
from ledger.models import Entry
from ledger.records import records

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
    evaluation: Evaluation | None
    is_mend: bool = False


def describe(entries: Sequence[Entry]) -> list[Description]:
    """Gives each entry its label and sentence, in at most two queries."""
    evaluations = Evaluation.objects.select_related("agent").in_bulk(_values_of("evaluation", entries))
    agents = Agent.objects.in_bulk(_values_of("agent", entries), field_name="slug")
    descriptions = []
    for entry in entries:
        evaluation = evaluations.get(entry.facts.get("evaluation"))
        agent = evaluation.agent if evaluation else agents.get(entry.facts.get("agent"))
        is_mend = entry.kind == CORRECTION_PUBLISHED.kind and entry.facts.get("changes") == {}
        wording = MEND if is_mend else WORDINGS.get(entry.kind, UNKNOWN)
        values = {**entry.facts, **_markup(entry, agent, evaluation), "kind": entry.kind}
        descriptions.append(
            Description(entry, str(wording.label), _sentence(wording, values), evaluation, is_mend)
        )
    return descriptions


def _values_of(fact: str, entries: Sequence[Entry]) -> set[Any]:
    return {entry.facts[fact] for entry in entries if fact in entry.facts}


def _sentence(wording: Wording, values: dict[str, Any]) -> SafeString:
    escaped = {name: conditional_escape(value) for name, value in values.items()}
    try:
        return SafeString(escape(wording.sentence) % escaped)
    except KeyError:
        # Entries are permanent, so another release may have written this one with other facts.
        return SafeString(escape(UNKNOWN.sentence) % escaped)


def _markup(entry: Entry, agent: Agent | None, evaluation: Evaluation | None) -> dict[str, str]:
    facts, record = entry.facts, records().get(entry.kind)
    markup: dict[str, str] = {
        name: _link(reverse(page, args=[facts[name]]), facts[name])
        for name, page in PAGE_OF_FACT.items()
        if name in facts
    }
    if "date" in facts:
        markup["date"] = format_html('<span class="nowrap">{}</span>', facts["date"])
    if agent:
        markup["agent"] = _link(agent.get_absolute_url(), agent.name or agent.slug)
    for name, page in record.pages.items() if record else ():
        with suppress(KeyError):
            markup[name] = _link(page(facts), facts[name])
    if evaluation:
        name = _("evaluation %(number)d") % {"number": evaluation.pk}
        markup["evaluation"] = _link(evaluation.get_absolute_url(), name) if evaluation.is_published else name
    return markup


def _link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)
