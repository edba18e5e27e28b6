"""The three actions that decide scores: publish, correct and withdraw."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass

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
from ledger.writing import action
from methodology.profile import today
from methodology.scoring import score, score_range
from methodology.versions import item_directory


def unsaved_score(evaluation: Evaluation, answers: Collection[Answer]) -> Score:
    """Scores these answers without storing anything. Previews use it too."""
    scheme = evaluation.version.scheme
    values = {answer.item.key: answer.value for answer in answers}
    overall = score(scheme, values).overall
    low, high = score_range(scheme, values, [answer.item.key for answer in answers if answer.close_call])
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
    answers = {answer.item.key: answer for answer in evaluation.answers.select_related("item")}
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

    evaluation.date = date or evaluation.date or today()
    require_sound_origins(evaluation, answers.values())
    facts = {
        "answers": {key: answer.value for key, answer in answers.items()},
        "close_calls": sorted(key for key, answer in answers.items() if answer.close_call) or None,
        "verdicts": {key: answer.verdict for key, answer in answers.items() if answer.verdict} or None,
        **carried_facts(answers.values()),
    }
    checks = {key: answer.entry_id for key, answer in answers.items() if not answer.is_carried}
    first_answers = {key: answer.first_answers for key, answer in answers.items() if answer.first_answers}
    EVALUATION_PUBLISHED.save(actor, evaluation, facts, checks=checks, first_answers=first_answers)

    first = unsaved_score(evaluation, answers.values())
    assert evaluation.entry
    first.date, first.entry = evaluation.date, evaluation.entry
    first.save()
    return evaluation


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
