"""The three actions that decide scores: publish, correct and withdraw."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from evaluations.drafts import require_draft
from evaluations.models import Answer, Correction, Evaluation, Score, TrialCheck, Withdrawal
from evaluations.publishing.carrying import carried_facts, follow_correction, require_sound_origins
from evaluations.publishing.entries import CORRECTION_PUBLISHED, EVALUATION_PUBLISHED, EVALUATION_WITHDRAWN
from evaluations.rules import checked_reason, refuse_future, refuse_stray_na
from evaluations.specs import ChangeSpec
from evaluations.tried import is_close_call, trial_checks
from evaluations.viewpoint import NOW
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.inserting import insert_rows
from ledger.writing import Appender, action, appending
from methodology.guards import GuardedQuerySet
from methodology.profile import today
from methodology.scoring import score, score_range
from methodology.versions import item_directory

# By each item's id, the columns of its `Answer`.
AnswerColumns = Mapping[str, Mapping[str, Any]]


def unsaved_score(evaluation: Evaluation, answers: Collection[Answer]) -> Score:
    """Scores these answers without storing anything. Previews use it too."""
    values = {answer.item.key: answer.value for answer in answers}
    return _score_of(evaluation, values, [answer.item.key for answer in answers if answer.close_call])


def _score_of(evaluation: Evaluation, values: Mapping[str, str], close_calls: Collection[str]) -> Score:
    scheme = evaluation.version.scheme
    overall = score(scheme, values).overall
    low, high = score_range(scheme, values, close_calls) if close_calls else (overall, overall)
    return Score(evaluation=evaluation, marks=scheme.pack(values), overall=overall, low=low, high=high)


@action()
def publish_evaluation(
    *, actor: Actor, evaluation: Evaluation, date: datetime.date | None = None
) -> Evaluation:
    """Publishes a draft's settled answers and opens its seal. Publishing it again changes nothing."""
    actor.require_editor()
    evaluation.refresh_from_db()
    if evaluation.is_published:
        return evaluation
    require_draft(evaluation)
    if date:
        refuse_future(date)
    answers = publishable_answers(evaluation)
    evaluation.date = date or evaluation.date or today()
    with appending(actor) as log:
        store_publication(log, evaluation, answers)
    return evaluation


def publishable_answers(evaluation: Evaluation) -> AnswerColumns:
    """A draft's settled answers. Refuses a draft that cannot be published yet."""
    rows = evaluation.answers.values(
        "item__key", "value", "close_call", "verdict", "first_answers", "entry_id", "checked_in"
    )
    answers = {row["item__key"]: row for row in rows}
    if unanswered := len(evaluation.version.scheme.items) - len(answers):
        raise Refused(
            _("%(evaluation)s cannot be published yet. Items with no settled answer: %(count)d.")
            % {"evaluation": evaluation, "count": unanswered}
        )
    if evaluation.report and evaluation.report.is_redacted:
        raise Refused(
            _("The lab report of %(evaluation)s has been redacted. Attach another before publishing.")
            % {"evaluation": evaluation}
        )
    return answers


def store_publication(log: Appender, evaluation: Evaluation, answers: AnswerColumns) -> None:
    """Publishes a dated draft, whose answers these are, and gives it its first score."""

    def filled(column: str) -> dict[str, Any]:
        return {key: answer[column] for key, answer in answers.items() if answer[column]}

    values, close_calls = filled("value"), sorted(filled("close_call"))
    own = {key: answer["entry_id"] for key, answer in answers.items() if not answer.get("checked_in")}
    carried: list[Answer] = []
    if len(own) < len(answers):
        carried += evaluation.answers.exclude(checked_in=None).select_related("item")
    require_sound_origins(evaluation, carried)
    facts = {"answers": values, "close_calls": close_calls or None, "verdicts": filled("verdict") or None}
    facts |= carried_facts(carried)
    body = {"checks": own, "first_answers": filled("first_answers")}
    evaluation.entry = entry = log.append(EVALUATION_PUBLISHED.event(evaluation, facts, **body))
    GuardedQuerySet(Evaluation).filter(pk=evaluation.pk).update_published(entry=entry, date=evaluation.date)

    first = _score_of(evaluation, values, close_calls)
    assert evaluation.date
    first.date, first.entry = evaluation.date, entry
    insert_rows(Score, [vars(first)])


def _score_in_force(evaluation: Evaluation) -> Score:
    latest = evaluation.scores.order_by("entry").last()
    if latest is None:
        raise Refused(_("This evaluation is not published."))
    if Withdrawal.objects.filter(evaluation=evaluation).exists():
        raise Refused(_("This evaluation has been withdrawn, which is final."))
    return latest


def _date_after(latest: Score, typed: datetime.date | None) -> datetime.date:
    if typed is None:
        return max(today(), latest.date)
    refuse_future(typed)
    if typed < latest.date:
        raise Refused(
            _("%(date)s is before %(earliest)s, the date of the evaluation or of its last correction.")
            % {"date": typed, "earliest": latest.date}
        )
    return typed


def _replacement(old: Answer, change: ChangeSpec, tried: TrialCheck | None) -> Answer | None:
    """The changed answer, or None if nothing changes. A new value drops the old note and evidence."""
    kept = {"value": old.value, **old.details()}
    value = change.answer or old.value
    # Going back to the trial's answer brings back the trial's note.
    fresh = {"value": value, **(tried.details() if tried and tried.value == value else {})}
    new = (kept if value == old.value else fresh) | change.model_dump(
        exclude={"item", "answer"}, exclude_none=True
    )
    new["close_call"] = is_close_call(value, new.get("close_call", False), tried)
    if old.carried_verdict and old.close_call and value == old.value:
        new["close_call"] = True
    if new == kept:
        return None
    carried = {name: getattr(old, name) for name in ("evaluation", "item", "first_answers", "verdict")}
    # Mending a note or a link is no new check.
    return Answer(replaces=old, **carried, **new, **(old.origin() if value == old.value else {}))


@dataclass(frozen=True)
class CorrectionPlan:
    """What a correction would store. Answers are by item id, and `after` has only those that change."""

    before: dict[str, Answer]
    after: dict[str, Answer]
    score: Score


def plan_correction(
    evaluation: Evaluation, changes: Sequence[ChangeSpec], date: datetime.date | None
) -> CorrectionPlan:
    """Works out a correction without storing it. It refuses what the correction would refuse."""
    latest = _score_in_force(evaluation)
    date = _date_after(latest, date)
    before = {a.item.key: a for a in NOW.answers().filter(evaluation=evaluation).select_related("item")}
    items, tried = item_directory(evaluation.version), trial_checks(evaluation)
    after: dict[str, Answer] = {}
    for change in changes:
        item = items.find(change.item)
        if item.key in after:
            raise Refused(_("“%(item)s” is changed twice.") % {"item": item.title})
        if replacement := _replacement(before[item.key], change, tried.get(item.pk)):
            refuse_stray_na(item, replacement.value)
            after[item.key] = replacement
    if not after:
        raise Refused(_("This would change nothing: the evaluation already says so."))

    corrected = unsaved_score(evaluation, (before | after).values())
    corrected.date, corrected.previous = date, latest
    return CorrectionPlan(before, after, corrected)


@action()
def correct_evaluation(
    *,
    actor: Actor,
    evaluation: Evaluation,
    changes: Sequence[ChangeSpec],
    reason: str,
    date: datetime.date | None = None,
) -> Correction:
    """Changes answers, notes or links from a date on. Nothing is overwritten."""
    actor.require_editor()
    reason = checked_reason(reason)
    plan = plan_correction(evaluation, changes, date)
    before, after, corrected = plan.before, plan.after, plan.score

    changed, close_calls, items = {}, {}, {}
    for key, new in after.items():
        if new.value != before[key].value:
            changed[key] = {"from": before[key].value, "to": new.value}
        if new.close_call != before[key].close_call:
            close_calls[key] = new.close_call
        items[key] = {name: value for name, value in new.details().items() if name != "close_call"}
    correction = Correction(evaluation=evaluation, date=corrected.date, reason=reason)
    facts = {"changes": changed, "close_calls": close_calls or None}
    entry = CORRECTION_PUBLISHED.save(actor, correction, facts, items=items).entry
    for new in after.values():
        new.correction, new.entry = correction, entry
    Answer.objects.bulk_create(after.values())
    corrected.entry, corrected.correction = entry, correction
    corrected.save()
    follow_correction(evaluation, after)
    return correction


@action()
def withdraw_evaluation(
    *, actor: Actor, evaluation: Evaluation, reason: str, date: datetime.date | None = None
) -> Withdrawal:
    """Takes an evaluation out of the ranking from a date on. It stays on view."""
    actor.require_editor()
    reason = checked_reason(reason)
    date = _date_after(_score_in_force(evaluation), date)
    return EVALUATION_WITHDRAWN.save(actor, Withdrawal(evaluation=evaluation, date=date, reason=reason))
