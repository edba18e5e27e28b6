"""Which streams the public can see, and where each stands."""

from collections.abc import Collection

from django.db.models import Max, QuerySet

from evaluations.outcomes.models import Batch, Supplier
from evaluations.viewpoint import NOW, Viewpoint


def latest_batches(viewpoint: Viewpoint, agent_ids: Collection[int] | None = None) -> QuerySet[Batch]:
    """The latest batch of each public stream, without the reports."""
    seen = Batch.objects.filter(viewpoint.sees())
    if agent_ids is not None:
        seen = seen.filter(stream__agent__in=agent_ids)
    latest = seen.values("stream").annotate(latest=Max("pk")).values("latest")
    return (
        Batch.objects.filter(pk__in=latest)
        .select_related("stream__agent")
        .defer("summary", "warnings", "stream__report")
        .order_by("stream__agent__slug", "stream__name")
    )


def prominence(batch: Batch) -> tuple[bool, int]:
    """The key that orders an agent's streams: the index's own first, then the longest. None are pooled."""
    return batch.stream.supplier == Supplier.INDEX, batch.last


def measured_rates(agent_ids: Collection[int], viewpoint: Viewpoint = NOW) -> dict[int, Batch]:
    """The latest batch of each agent's leading stream, in one query. Its `figures` hold the rate."""
    batches = sorted(latest_batches(viewpoint, agent_ids), key=prominence)
    return {batch.stream.agent_id: batch for batch in batches}
