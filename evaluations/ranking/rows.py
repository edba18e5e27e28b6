"""Details that are looked up only for the agents that a page shows."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dateutil.relativedelta import relativedelta
from django.urls import reverse
from django.utils import timezone

from evaluations.models import Evaluation
from evaluations.parameters import Reading
from evaluations.standings import Ranking, Standing
from evaluations.viewpoint import Viewpoint
from methodology.models import Profile
from methodology.profile import current_profile

# A released name, for the age that an index starts with.
SHELF_LIFE = relativedelta(months=Profile().regrade_after_months)


def is_old(date: datetime.date, viewpoint: Viewpoint, profile: Profile | None = None) -> bool:
    """Whether the date is past the profile's age limit, on the day that the reader is looking at."""
    today = timezone.localdate()
    return (profile or Profile()).fresh_until(date) < min(viewpoint.as_of or today, today)


@dataclass(frozen=True)
class Row:
    standing: Standing
    url: str
    # The day on which the ledger received the evaluation.
    received: datetime.date
    is_old: bool
    rank_range: tuple[int, int] | None
    product_version: str = ""
    released: datetime.date | None = None

    @property
    def short_version(self) -> str:
        """The graded version, without any remark that follows it in brackets or after a comma."""
        return re.split(r" \(|, ", self.product_version)[0]


def rows_for(standings: Sequence[Standing], ranking: Ranking, reading: Reading) -> list[Row]:
    shown = Evaluation.objects.filter(pk__in=[standing.evaluation_id for standing in standings])
    columns = shown.values_list("pk", "entry__at", "product_version", "released")
    details = {each[0]: each[1:] for each in columns}
    profile = current_profile()

    def row(standing: Standing) -> Row:
        received, product_version, released = details[standing.evaluation_id]
        return Row(
            standing,
            reverse("agent", args=[standing.slug]) + reading.query,
            timezone.localdate(received),
            is_old(released or standing.date, reading.viewpoint, profile),
            ranking.rank_range(standing),
            product_version,
            released,
        )

    return [row(standing) for standing in standings]


def in_common(rows: Sequence[Row]) -> dict[str, Any]:
    """The facts that every row shares. The page says them once, above the table."""
    same_dates = len({(row.standing.date, row.received) for row in rows}) == 1
    dates = sorted(row.standing.date for row in rows)
    # A row that gives its version's release date needs no second date beside it.
    all_released = bool(rows) and all(row.released for row in rows)
    return {
        "period": (dates[0], dates[-1]) if all_released and not same_dates else None,
        "dated": rows[0] if same_dates else None,
        "is_old": same_dates and all(row.is_old for row in rows),
        "model_labelled": bool(rows) and all(row.standing.model_labelled for row in rows),
        "has_trials": any(row.standing.has_trials for row in rows),
    }


def graded_under(standings: Sequence[Standing], viewpoint: Viewpoint) -> dict[int, list[str]]:
    """For each of these agents, the methodology versions under which an evaluation of it stands."""
    evaluations = viewpoint.not_withdrawn().filter(agent__in=[standing.agent_id for standing in standings])
    labels = defaultdict(list)
    for agent, label in (
        evaluations.order_by("version__entry").values_list("agent", "version__label").distinct()
    ):
        labels[agent].append(label)
    return dict(labels)


def has_ranges(ranking: Ranking) -> bool:
    """Whether there are ranges to draw. An index that marks no close calls has none."""
    return any(standing.low != standing.high for standing in ranking.ranked)
