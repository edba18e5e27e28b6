"""Answers that an evaluation keeps from an earlier one, with no new check. `verify` has its own copy."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from evaluations.drafts import drafts
from evaluations.grading.inheriting import same_wording
from evaluations.models import Answer, Evaluation, Withdrawal
from ledger.errors import Refused
from methodology.models import Item


class Source:
    """A published evaluation, as something to carry answers over from."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        changed = evaluation.answers.exclude(correction=None).exclude(value=F("replaces__value"))
        self._corrected_on = dict(changed.order_by("entry").values_list("item", "correction__date"))
        withdrawals = Withdrawal.objects.filter(evaluation__agent=evaluation.agent_id)
        self._withdrawn = set(withdrawals.values_list("evaluation", flat=True))

    def obstacle(self, old: Answer | None, item: Item) -> str:
        """Why this item's earlier answer cannot be carried over, or nothing."""
        if old is None:
            return _("This item is new.")
        other_trial = old.basis != "read" and old.item.trial != item.trial
        if other_trial or not same_wording(old.item, item) or not item.accepts(old.value):
            return _("This item has changed.")
        if old.checked_in_id in self._withdrawn:
            return _("Its answer came from an evaluation that has been withdrawn.")
        return ""

    def carry(self, old: Answer, item: Item) -> Answer:
        """An unsaved copy, which says where and when the answer was really last checked."""
        # A correction that changes a read answer is a new check. One that mends a link is not.
        corrected_on = None if old.is_tried else self._corrected_on.get(old.item_id)
        origin = old.origin() or {
            "checked_in_id": self.evaluation.pk,
            "checked_on": corrected_on or self.evaluation.date,
            "carried_verdict": old.verdict if old.is_tried else "",
        }
        origin["inherited_from_id"] = self.evaluation.pk
        return Answer(item=item, value=old.value, entry_id=old.entry_id, **old.details(), **origin)


def follow_correction(evaluation: Evaluation, corrected: Mapping[str, Answer]) -> None:
    """Gives drafts the corrected answers in place of those that they carried over. Call it in an action."""
    in_drafts = Answer.objects.filter(evaluation__in=drafts())
    heirs = in_drafts.filter(inherited_from=evaluation, item__key__in=corrected).exclude(checked_in=None)
    if not heirs:
        return
    source = Source(evaluation)
    for heir in heirs.select_related("item"):
        # A new row, so that a preview of the draft goes stale.
        fresh = source.carry(corrected[heir.item.key], heir.item)
        fresh.evaluation_id = heir.evaluation_id
        heir.delete()
        fresh.save()


def keeps_model_label(source: Evaluation, answers: Collection[Answer]) -> bool:
    """Whether any of these answers is a model's, which nobody has checked since."""
    return source.model_labelled and any(each.is_carried and each.basis == "read" for each in answers)


def require_sound_origins(evaluation: Evaluation, answers: Collection[Answer]) -> None:
    """Refuses a dated evaluation whose carried answers would mislead a reader."""
    carried = [answer for answer in answers if answer.is_carried]
    if not carried:
        return
    source = carried[0].inherited_from
    assert source
    assert evaluation.date
    origins = {source.pk, *(answer.checked_in_id for answer in carried)}
    if withdrawal := Withdrawal.objects.filter(evaluation__in=origins).first():
        raise Refused(
            _("Answers were carried over from %(source)s, which has been withdrawn. Abandon this draft.")
            % {"source": withdrawal.evaluation}
        )
    earliest = max(filter(None, [source.date, *(answer.checked_on for answer in carried)]))
    if evaluation.date < earliest:
        raise Refused(
            _("It is dated %(date)s, so it cannot carry over an answer of %(later)s.")
            % {"date": evaluation.date, "later": earliest}
        )
    if keeps_model_label(source, carried) and not evaluation.model_labelled:
        raise Refused(_("It carries over a model’s answers, so its provenance must be “model-labelled”."))
    if not all(answer.item.accepts(answer.value) for answer in carried):
        raise Refused(_("An answer was corrected to N/A, which its item no longer allows. Rule on it."))


def carried_facts(answers: Collection[Answer]) -> dict[str, Any]:
    """What a publication's leaf says of them: one group for each evaluation and date of a last check."""
    source, groups = None, dict[tuple[str, int | None], dict[str, Any]]()
    for answer in answers:
        if answer.is_carried:
            source, date, origin = answer.inherited_from_id, str(answer.checked_on), answer.checked_in_id
            group = groups.setdefault((date, origin), {"evaluation": origin, "date": date, "checks": {}})
            group["checks"][answer.item.key] = answer.entry_id
            if answer.carried_verdict:
                group.setdefault("verdicts", {})[answer.item.key] = answer.carried_verdict
    return {"carried_from": source, "carried": [groups[key] for key in sorted(groups)] or None}
