"""From submitted checks and rulings to the answers that a draft would publish."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from evaluations.drafts import require_draft, settle_answers
from evaluations.grading.drafting import Draft
from evaluations.grading.entries import RULING_MADE
from evaluations.grading.models import Check, Ruling
from evaluations.models import Answer, Evaluation, TrialCheck
from evaluations.rules import checked_reason
from evaluations.tried import is_close_call, trial_checks
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.models import Item


@dataclass(frozen=True)
class Case:
    """All that was said of one item."""

    item: Item
    checks: list[Check]
    last_ruling: Ruling | None
    settled: Answer | None
    # If a trial decides the item, the case has no checks, and only a ruling can give another answer.
    tried: TrialCheck | None = None

    @property
    def ruling(self) -> Ruling | None:
        """The ruling in force. A ruling no longer counts after a changed check or a newer report."""
        last, grounds = self.last_ruling, [self.tried] if self.tried else self.checks
        return last if last and all((each.entry_id or 0) < last.entry_id for each in grounds) else None

    @property
    def against_trial(self) -> bool:
        return bool(self.tried and self.ruling and self.ruling.value != self.tried.value)

    @property
    def needs_no_grounds(self) -> str:
        """The answer that a ruling may give with no evidence: the trial's, or one that was submitted so."""
        bare = (check.value for check in self.checks if Draft.of(check).lacks_grounds)
        return self.tried.value if self.tried else next(bare, "")

    @property
    def disputed(self) -> bool:
        return len({check.value for check in self.checks}) > 1

    @property
    def outcome(self) -> Ruling | TrialCheck | Check | Answer | None:
        """What decides the answer. If two checks agree, a close call wins, then the one with more links."""
        if self.ruling or self.disputed:
            return self.ruling
        fullest = max(self.checks, key=lambda c: (c.close_call, len(c.evidence), bool(c.note)), default=None)
        # An answer from a report that has since been replaced must not stay on as a read one.
        read = self.settled if self.settled and not self.settled.verdict else None
        return self.tried or fullest or read

    def answer(self, evaluation: Evaluation) -> Answer | None:
        if (outcome := self.outcome) is None or outcome.entry_id is None:
            return None
        if self.checks:
            first_answers = [check.first_value for check in self.checks] if len(self.checks) == 2 else []
        else:
            first_answers = self.settled.first_answers if self.settled and not self.tried else []
        sources = (c.inherited_from_id for c in self.checks if c.value == outcome.value)
        origin = outcome.origin() if isinstance(outcome, Answer) else {}
        return Answer(
            evaluation=evaluation,
            item=self.item,
            first_answers=first_answers,
            **({"inherited_from_id": next(filter(None, sources), None)} | origin),
            entry_id=outcome.entry_id,
            value=outcome.value,
            verdict=self.tried.verdict if self.tried else "",
            **outcome.details(),
        )


def is_blind(evaluation: Evaluation) -> bool:
    return evaluation.assignments.filter(submitted=False).exists()


def cases_of(evaluation: Evaluation) -> list[Case]:
    """What was said of each item. It refuses everyone, editors too, until every grader has submitted."""
    if is_blind(evaluation):
        raise Refused(_("The answers stay hidden until every grader has submitted."))
    checks, tried = defaultdict(list), trial_checks(evaluation)
    # A draft of an item that a report decided is never sealed, so it does not count.
    submitted = Check.objects.filter(
        assignment__evaluation=evaluation, assignment__submitted=True, unsealed=False
    ).exclude(item__in=tried)
    for check in submitted.select_related("assignment__grader").order_by("assignment"):
        checks[check.item_id].append(check)
    rulings = {ruling.item_id: ruling for ruling in evaluation.rulings.all()}
    settled = {answer.item_id: answer for answer in evaluation.answers.filter(correction=None)}
    if not (checks or settled or evaluation.assignments.exists()):
        raise Refused(_("Nobody has graded this evaluation yet."))
    return [
        Case(item, checks[item.pk], rulings.get(item.pk), settled.get(item.pk), tried.get(item.pk))
        for item in evaluation.version.item_set.all()
    ]


def settle(evaluation: Evaluation) -> None:
    """Stores the answers if all are decided, and else none, so that no count leaks. Call it in an action."""
    cases = [] if is_blind(evaluation) else cases_of(evaluation)
    answers = [answer for case in cases if (answer := case.answer(evaluation))]
    settle_answers(evaluation, answers if len(answers) == len(cases) else [])


@action()
def rule(*, actor: Actor, evaluation: Evaluation, item: Item, draft: Draft, reason: str) -> Ruling:
    """Decides a disagreement, or changes a settled answer. Making the same ruling again changes nothing."""
    actor.require_editor()
    require_draft(evaluation)
    case = next((case for case in cases_of(evaluation) if case.item == item), None)
    if case is None:
        raise Refused(_("“%(item)s” belongs to another methodology version.") % {"item": item.title})
    if problem := draft.problem(item, excused=case.needs_no_grounds):
        raise Refused(problem)
    draft = draft.model_copy(update={"close_call": is_close_call(draft.value, draft.close_call, case.tried)})
    reason = checked_reason(reason)
    if case.ruling and (Draft.of(case.ruling), case.ruling.reason) == (draft, reason):
        return case.ruling
    ruling = Ruling(
        evaluation=evaluation, item=item, reason=reason, **draft.model_dump(exclude={"confirmed"})
    )
    RULING_MADE.save(actor, ruling)
    settle(evaluation)
    return ruling
