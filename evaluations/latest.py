"""Which of an agent's evaluations is the latest: the one with the latest date, then the later in the ledger.

Where a version is given, any evaluation under it comes before those under other versions. That is how a
ranking chooses. The rule stands here twice, for queries and for lists, and `verify` has its own copy.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from django.db.models import Case, F, QuerySet, When

from evaluations.models import Evaluation
from methodology.models import Version

if TYPE_CHECKING:
    from evaluations.standings import Standing

Dated = TypeVar("Dated", Evaluation, "Standing")


def latest_first(evaluations: QuerySet[Evaluation], version: Version | None = None) -> QuerySet[Evaluation]:
    """Sorts the latest to the front. A draft would enter the ledger after everything published."""
    # The version is a sort key, not a filter: SQLite would scan all of its evaluations for each agent.
    version_first = [Case(When(version=version, then=0), default=1)] if version else []
    return evaluations.order_by(*version_first, "-date", F("entry").desc(nulls_first=True), "-pk")


def latest_of(in_ledger_order: Sequence[Dated], version: Version | None = None) -> Dated:
    return max(reversed(in_ledger_order), key=lambda each: (each.version == version, each.date))
