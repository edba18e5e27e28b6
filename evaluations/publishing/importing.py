"""Evaluations that were graded elsewhere. An import is all or nothing, and repeating it changes nothing.

It has three steps, and only the last holds the write lock: `Checker`, `ImportPlan` and `carry_out`.
"""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from evaluations.agents import state_licence, store_agent
from evaluations.drafts import store_draft
from evaluations.entries import CHECK_SUBMITTED
from evaluations.models import Agent, Answer, Evaluation, Score, TrialCheck
from evaluations.publishing.actions import AnswerColumns, publishable_answers, store_publication
from evaluations.publishing.import_checking import Checked, Checker, naming_the_agent
from evaluations.publishing.import_plan import Imported as Imported
from evaluations.publishing.import_plan import ImportPlan
from evaluations.publishing.release_import import import_release
from evaluations.specs import EvaluationSpec
from evaluations.tried import store_report
from ledger.actors import Actor
from ledger.inserting import insert_rows, refresh_statistics
from ledger.models import Entry
from ledger.writing import Appender, action, appending

# After this many evaluations, readers should not have to wait for the database to notice them by itself.
LARGE_IMPORT = 100


def import_evaluations(
    *, actor: Actor, specs: Iterable[EvaluationSpec], publish: bool, trust_dates: bool = False
) -> list[Imported]:
    """Imports all or none. `trust_dates` allows future dates, so the starter edition loads on any clock."""
    checker = Checker(actor, trust_dates=trust_dates)
    checked, releases = [], []
    for spec in specs:
        if spec.carry_over:
            releases.append(spec)
        else:
            checked.append(checker.checked(spec))
    return carry_out(actor, ImportPlan(checked, publish=publish, releases=releases))


def carry_out(actor: Actor, plan: ImportPlan) -> list[Imported]:
    """Stores an import that this actor has checked. A plan can be carried out only once."""
    actor.require_editor()
    if not plan.releases:
        return _store_planned(actor, plan)
    with action():
        results = [*_store_planned(actor, plan)]
        for spec in plan.releases:
            with naming_the_agent(spec):
                results.append(imported := import_release(actor=actor, spec=spec, publish=plan.publish))
                if imported.outcome != "unchanged":
                    _fill_licence(actor, imported.evaluation.agent, spec)
    return results


def _fill_licence(actor: Actor, agent: Agent, spec: EvaluationSpec) -> None:
    if spec.agent.licence and not agent.licence:
        reason = _("An imported evaluation stated its licence.")
        state_licence(actor=actor, agent=agent, licence=spec.agent.licence, reason=reason)


def _store_planned(actor: Actor, plan: ImportPlan) -> list[Imported]:
    if all(imported.outcome == "unchanged" for imported in plan.results):
        return plan.results
    with appending(actor) as log:
        plan = plan.current()
        for checked, imported in zip(plan.checked, plan.results, strict=True):
            if imported.outcome != "unchanged":
                with naming_the_agent(checked.spec):
                    _store(log, checked, imported)
        if len(plan.results) >= LARGE_IMPORT:
            log.flush()
            refresh_statistics(Agent, Evaluation, Answer, Score, Entry)
    return plan.results


def _store(log: Appender, checked: Checked, imported: Imported) -> None:
    evaluation, agent = imported.evaluation, imported.evaluation.agent
    if imported.new_agent:
        store_agent(log, agent)
    if evaluation.pk:
        answers = publishable_answers(evaluation)
    else:
        answers = _store_answers(log, store_draft(log, evaluation), checked)
    if imported.outcome == "published":
        store_publication(log, evaluation, answers)
    if checked.spec.agent.licence and not agent.licence:
        with log.paused():
            _fill_licence(log.actor, agent, checked.spec)


def _store_answers(log: Appender, evaluation: Evaluation, checked: Checked) -> AnswerColumns:
    """Seals a check for each item that no trial decided, and settles every answer."""
    tried: dict[int, TrialCheck] = {}
    if checked.judged:
        with log.paused():
            tried = store_report(log.actor, evaluation, checked.judged)
    read = [body for item, body in zip(checked.items, checked.bodies, strict=True) if item.pk not in tried]
    entries = iter(log.append_alike(CHECK_SUBMITTED.bare_event(evaluation), read))
    answers: dict[str, dict[str, Any]] = {}
    for item, check in checked.checks():
        trial = tried.get(item.id)
        answers[item.key] = check | {
            "evaluation_id": evaluation.id,
            "item_id": item.id,
            "value": check["answer"],
            "verdict": trial.verdict if trial else "",
            "entry_id": trial.entry_id if trial else next(entries),
        }
    # The entries go first: while any row names a missing one, SQLite searches many tables for each new one.
    log.flush()
    insert_rows(Answer, list(answers.values()))
    return answers
