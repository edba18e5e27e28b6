"""What a release changes, for its editor to see before it is published."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluations.grading.inheriting import answers_by_key
from evaluations.models import Answer, Evaluation


@dataclass(frozen=True)
class Moved:
    source: Evaluation
    evaluation: Evaluation
    # Each answer that differs, with the one before it. A new item has none before.
    changed: list[tuple[Answer | None, Answer]]
    # Checked or tried again, with the same result.
    confirmed: list[Answer]
    carried: list[Answer]

    @property
    def not_tried_again(self) -> list[Answer]:
        return [answer for answer in self.carried if answer.carried_verdict]

    @property
    def leaves_the_lab(self) -> bool:
        """Whether the agent drops out of the lab's table, which shows only an evaluation's own trials."""
        own = [*(new for _old, new in self.changed), *self.confirmed]
        return bool(self.source.report_id and self.not_tried_again) and not any(
            answer.verdict for answer in own
        )


def _differs(old: Answer | None, new: Answer) -> bool:
    if old is None or old.value != new.value:
        return True
    # “No” and “Depends on a model” have the same value.
    return old.basis != "read" and new.is_tried and old.any_verdict != new.verdict


def moved_since(source: Evaluation, evaluation: Evaluation, answers: Sequence[Answer]) -> Moved:
    earlier, moved = answers_by_key(source.pk), Moved(source, evaluation, [], [], [])
    for answer in answers:
        if answer.is_carried:
            moved.carried.append(answer)
        elif _differs(old := earlier.get(answer.item.key), answer):
            moved.changed.append((old, answer))
        else:
            moved.confirmed.append(answer)
    return moved


def releases_among(drafts: Sequence[Evaluation]) -> list[Moved]:
    """What moved in each of these settled drafts that carries answers over."""
    carried = Answer.objects.filter(evaluation__in=drafts).exclude(checked_in=None)
    sources = dict(carried.values_list("evaluation", "inherited_from"))
    return [
        moved_since(
            Evaluation.objects.get(pk=sources[draft.pk]),
            draft,
            list(draft.answers.select_related("item", "checked_in").order_by(*Answer.CHECKLIST_ORDER)),
        )
        for draft in drafts
        if draft.pk in sources
    ]
