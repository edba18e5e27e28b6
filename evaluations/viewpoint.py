"""The index as it stood on a date, or at a size of the ledger."""

import datetime
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from evaluations.models import Answer, Correction, Evaluation, Score, Withdrawal
from methodology.models import Version
from methodology.versions import published_versions


@dataclass(frozen=True)
class Viewpoint:
    """One state of the index. `as_of` goes by stated dates; `size` goes by the ledger, and never changes."""

    as_of: datetime.date | None = None
    size: int | None = None

    def sees(self, path: str = "") -> Q:
        """Matches rows that have a `date` and an `entry`, or that reach such a row by `path`."""
        prefix = f"{path}__" if path else ""
        seen = Q(**{f"{prefix}entry__isnull": False})
        if self.as_of is not None:
            seen &= Q(**{f"{prefix}date__lte": self.as_of})
        if self.size is not None:
            seen &= Q(**{f"{prefix}entry__lt": self.size})
        return seen

    def versions(self) -> QuerySet[Version]:
        """The published versions. They have no stated date, so only `size` can hide one."""
        return published_versions().filter(Viewpoint(size=self.size).sees())

    def evaluations(self) -> QuerySet[Evaluation]:
        """The published evaluations, including withdrawn ones."""
        return Evaluation.objects.filter(self.sees())

    def not_withdrawn(self) -> QuerySet[Evaluation]:
        return self.evaluations().exclude(pk__in=self.withdrawals().values("evaluation"))

    def corrections(self) -> QuerySet[Correction]:
        return Correction.objects.filter(self.sees())

    def withdrawals(self) -> QuerySet[Withdrawal]:
        return Withdrawal.objects.filter(self.sees())

    def scores(self) -> QuerySet[Score]:
        """Every dated score so far, including those that a correction replaced."""
        return Score.objects.filter(self.sees())

    def answers(self) -> QuerySet[Answer]:
        """The published answers in force: one for each evaluation and item."""
        corrections = self.corrections()
        replaced = Answer.objects.filter(correction__in=corrections).values("replaces")
        return (
            Answer.objects.filter(self.sees("evaluation"))
            .filter(Q(correction=None) | Q(correction__in=corrections))
            .exclude(pk__in=replaced)
        )


NOW = Viewpoint()
