"""Answers, names, corrections and withdrawals, loaded with all that their templates show."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Prefetch, QuerySet, When
from django.db.models.expressions import Combinable

from evaluations.models import AgentName, Answer, Correction, Withdrawal
from evaluations.viewpoint import Viewpoint
from ledger.models import Body
from methodology.checklist import Checklist, checklist_of
from methodology.models import Axis, Item
from methodology.scoring import score


def redacted(entry: str = "entry") -> Combinable:
    """Whether the entry that held a row's text has lost its body."""
    return ~Exists(Body.objects.filter(entry=OuterRef(entry)))


def answers_seen(viewpoint: Viewpoint) -> QuerySet[Answer]:
    """`was_wrong` says that a correction changed the answer itself, and not only its note or links."""
    its = {"evaluation": OuterRef("evaluation"), "item": OuterRef("item")}
    changes = Answer.objects.filter(viewpoint.sees("correction"), **its).exclude(value=F("replaces__value"))
    was_wrong = Case(When(correction=None, then=False), default=Exists(changes))
    answers = viewpoint.answers().select_related("item", "correction").prefetch_related("checked_in")
    return answers.annotate(redacted=redacted(), was_wrong=was_wrong)


def names_seen(viewpoint: Viewpoint) -> QuerySet[AgentName]:
    """Agents' names, oldest first. A name has no stated date, so `size` can hide one but `as_of` cannot."""
    names = AgentName.objects.annotate(redacted=redacted())
    return names if viewpoint.size is None else names.filter(entry__lt=viewpoint.size)


def former_names(names: Sequence[Any]) -> list[str]:
    """An agent's earlier names, from its `names_seen`."""
    return list({row.name: None for row in names if row.name != names[-1].name and not row.redacted})


@dataclass(frozen=True)
class Amendment:
    """A correction, with what it changed, or a withdrawal."""

    record: Correction | Withdrawal
    # The language of the items' and axes' titles.
    language: str = ""
    answers: Sequence[tuple[Item, Answer]] = ()
    # Each axis whose score moved, with the score before and after.
    axes: Sequence[tuple[Axis, Fraction | None, Fraction | None]] = ()

    @property
    def is_withdrawal(self) -> bool:
        return isinstance(self.record, Withdrawal)

    @property
    def is_mend(self) -> bool:
        return isinstance(self.record, Correction) and self.record.is_mend


def listed_apart(amendments: Sequence[Amendment]) -> dict[str, list[Amendment]]:
    """For a template: those that admit a mistake or withdraw, and those that only mend a link or note."""
    return {
        "amendments": [each for each in amendments if not each.is_mend],
        "mends": [each for each in amendments if each.is_mend],
    }


def amendment_dates(
    corrections: QuerySet[Correction], withdrawals: QuerySet[Withdrawal]
) -> QuerySet[Any, Any]:
    """The date and ledger entry of each, as one list with the newest first."""
    columns = ("date", "entry_id")
    both = corrections.values_list(*columns).union(withdrawals.values_list(*columns), all=True)
    return both.order_by("-date", "-entry_id")


def load_amendments(seqs: Sequence[int]) -> list[Amendment]:
    """The corrections and withdrawals that these ledger entries made, in the order given."""

    def made(rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = rows.filter(entry__in=seqs).annotate(redacted=redacted())
        return rows.select_related(
            "entry", "evaluation__entry", "evaluation__agent", "evaluation__version__entry"
        )

    answers = Answer.objects.select_related("item", "replaces").annotate(
        replaced_redacted=redacted("replaces__entry")
    )
    corrections = Correction.objects.select_related("score__previous").prefetch_related(
        Prefetch("answers", answers.order_by("pk"))
    )
    checklist_for = cache(checklist_of)
    found = [_described(each, checklist_for(each.evaluation.version)) for each in made(corrections)]
    found += map(Amendment, made(Withdrawal.objects.all()))
    by_seq = {amendment.record.entry_id: amendment for amendment in found}
    return [by_seq[seq] for seq in seqs]


def _described(correction: Correction, checklist: Checklist) -> Amendment:
    scheme, after = checklist.version.scheme, correction.score
    assert after.previous is not None
    old, new = (score(scheme, scheme.unpack(each.marks)).axes for each in (after.previous, after))
    return Amendment(
        correction,
        checklist.language,
        [(checklist.items[answer.item.key], answer) for answer in correction.answers.all()],
        [
            (axis, old[key].score, new[key].score)
            for key, axis in checklist.axes.items()
            if old[key].score != new[key].score
        ],
    )
