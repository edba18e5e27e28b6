"""Evaluations that were graded elsewhere. An import is all or nothing, and repeating it changes nothing."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext as _

from evaluations.agents import agent_directory, register_agent, state_licence
from evaluations.drafts import seal_checks, settle_answers, start_evaluation
from evaluations.latest import latest_first
from evaluations.models import Agent, Answer, Evaluation
from evaluations.publishing.actions import publish_evaluation
from evaluations.rules import refuse_future, refuse_stray_na
from evaluations.specs import CheckSpec, EvaluationSpec
from evaluations.tried import JudgedReport, store_report
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.models import Item, Version
from methodology.names import Directory, comparable
from methodology.profile import today
from methodology.scoring import Result, Tally, score
from methodology.versions import find_version, item_directory


@dataclass(frozen=True)
class Imported:
    evaluation: Evaluation
    outcome: Literal["published", "drafted", "unchanged"]
    # The score of the imported answers, without any later correction.
    result: Result
    # The answers were already there, without the notes or evidence given here.
    notes_left_out: bool
    new_agent: bool = False

    @property
    def tally(self) -> Tally:
        axes = self.result.axes.values()
        return Tally(sum(a.yes for a in axes), sum(a.no for a in axes), sum(a.na for a in axes))


@action()
def import_evaluations(
    *, actor: Actor, specs: Sequence[EvaluationSpec], publish: bool, trust_dates: bool = False
) -> list[Imported]:
    """Imports all or none. `trust_dates` allows future dates, so the starter edition loads on any clock."""
    actor.require_editor()
    known = agent_directory()
    added: dict[str, Agent] = {}
    versions = {label: find_version(label) for label in {spec.methodology for spec in specs}}
    directories = {label: item_directory(version) for label, version in versions.items()}
    answered: dict[tuple[Agent, Version, datetime.date], list[str]] = {}
    results, default_date = [], today()
    for spec in specs:
        try:
            if spec.date and not trust_dates:
                refuse_future(spec.date)
            found = _known_agent(spec, known, added)
            agent = found or register_agent(actor=actor, spec=spec.agent)
            added[comparable(spec.agent.name)] = agent
            version = versions[spec.methodology]
            judged = None if spec.lab is None else JudgedReport.of(spec.lab)
            if judged:
                judged.require_subject(agent.slug, spec.product_version, version)
            tried = judged.checks(version) if judged else {}
            checks = _checks_by_item(spec, version, directories[spec.methodology], tried)
            values: list[str] = [check.answer for check in checks.values()]
            if answered.setdefault((agent, version, spec.date or default_date), values) != values:
                raise Refused(_("It is given twice for the same date, with different answers."))
            imported = _import_one(actor, spec, agent, version, checks, judged, publish)
            if spec.agent.licence and not agent.licence and imported.outcome != "unchanged":
                reason = _("An imported evaluation stated its licence.")
                state_licence(actor=actor, agent=agent, licence=spec.agent.licence, reason=reason)
            results.append(replace(imported, new_agent=found is None))
        except Refused as refusal:
            raise Refused(f"{spec.agent.name}: {refusal}") from None
    return results


def _known_agent(spec: EvaluationSpec, known: Directory[Agent], added: dict[str, Agent]) -> Agent | None:
    if spec.agent.slug:
        return Agent.objects.filter(slug=spec.agent.slug).first()
    return added.get(comparable(spec.agent.name)) or known.get(spec.agent.name)


def _checks_by_item(
    spec: EvaluationSpec, version: Version, items: Directory[Item], tried: dict[str, CheckSpec]
) -> dict[Item, CheckSpec]:
    checks: dict[Item, CheckSpec] = {}
    for check in spec.checks:
        item = items.find(check.item)
        if item in checks:
            raise Refused(_("“%(item)s” is answered twice.") % {"item": item.title})
        checks[item] = check.model_copy(update={"item": item.key})
    checks |= {items.find(key): check for key, check in tried.items()}
    ordered = [items.find(key) for key in version.scheme.items]
    if unanswered := [item.title for item in ordered if item not in checks]:
        raise Refused(_("No answer for: %(items)s.") % {"items": "; ".join(unanswered)})
    for item, check in checks.items():
        refuse_stray_na(item, check.answer)
    return {item: checks[item] for item in ordered}


def _import_one(
    actor: Actor,
    spec: EvaluationSpec,
    agent: Agent,
    version: Version,
    checks: dict[Item, CheckSpec],
    judged: JudgedReport | None,
    publish: bool,
) -> Imported:
    given = {item.key: check.answer for item, check in checks.items()}
    result = score(version.scheme, given)
    evaluation = _earlier_import(agent, version, spec.date, version.scheme.pack(given))
    notes_left_out = evaluation is not None and _lacks_notes(evaluation, checks)
    if evaluation and judged and not evaluation.reports.filter(hash=judged.hash).exists():
        raise Refused(
            _(
                "The evaluation of %(date)s has these answers, but not this lab report. "
                "Give a later date for a new evaluation, or attach the report to a draft at the desk."
            )
            % {"date": evaluation.date}
        )
    if evaluation and (evaluation.is_published or not publish):
        return Imported(evaluation, "unchanged", result, notes_left_out)
    if evaluation is None:
        date = spec.date or today()
        evaluation = start_evaluation(actor=actor, agent=agent, version=version, subject=spec, date=date)
        _store_answers(actor, evaluation, checks, judged)
    if publish:
        publish_evaluation(actor=actor, evaluation=evaluation)
    return Imported(evaluation, "published" if publish else "drafted", result, notes_left_out)


def _store_answers(
    actor: Actor, evaluation: Evaluation, checks: dict[Item, CheckSpec], judged: JudgedReport | None
) -> None:
    tried = store_report(actor, evaluation, judged) if judged else {}
    read = {item.pk: check for item, check in checks.items() if item.pk not in tried}
    entries = dict(zip(read, seal_checks(actor, evaluation, list(read.values())), strict=True))
    answers = [
        Answer(
            evaluation=evaluation,
            item=item,
            value=check.answer,
            verdict=tried[item.pk].verdict if item.pk in tried else "",
            entry=tried[item.pk].entry if item.pk in tried else entries[item.pk],
            **check.model_dump(exclude={"item", "answer"}),
        )
        for item, check in checks.items()
    ]
    settle_answers(evaluation, answers)


def _lacks_notes(evaluation: Evaluation, checks: dict[Item, CheckSpec]) -> bool:
    stored = {
        (item, note, tuple(link["url"] for link in evidence))
        for item, note, evidence in evaluation.answers.values_list("item", "note", "evidence")
    }
    return any(
        (item.pk, check.note, tuple(link.url for link in check.evidence)) not in stored
        for item, check in checks.items()
        if check.note or check.evidence
    )


def _earlier_import(
    agent: Agent, version: Version, date: datetime.date | None, marks: str
) -> Evaluation | None:
    """The evaluation that this import repeats. Refuses other answers for the same agent, version and date.

    An import with no date may repeat the latest. A withdrawal frees its date for other answers.
    """
    dated = latest_first(agent.evaluations.filter(version=version, abandoned=None, date__isnull=False))
    same_day = dated.filter(date=date or today())
    for evaluation in same_day or ([] if date else dated[:1]):
        if _has_said(evaluation, marks):
            return evaluation
    if (rival := same_day.filter(withdrawal=None).first()) is None:
        return None
    if rival.is_published:
        advice = _("To change a published answer, use `correct`; for a new evaluation, give another date.")
    else:
        advice = _("It is a draft: abandon it first, or publish it and use `correct`.")
    raise Refused(
        _("The evaluation of %(date)s under methodology %(label)s has different answers. %(advice)s")
        % {"label": version.label, "date": rival.date, "advice": advice}
    )


def _has_said(evaluation: Evaluation, marks: str) -> bool:
    """Whether the evaluation has had these answers, as first given or after any correction."""
    if evaluation.is_published:
        return evaluation.scores.filter(marks=marks).exists()
    return dict(evaluation.answers.values_list("item__key", "value")) == evaluation.version.scheme.unpack(
        marks
    )
