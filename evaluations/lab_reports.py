"""Reading the lab reports that are attached to evaluations."""

from collections.abc import Iterable, Iterator

from django.db.models import F

from evaluations.models import Evaluation, LabReport
from evaluations.viewpoint import NOW, Viewpoint
from methodology.guards import GuardedQuerySet


def reports_of(evaluation_ids: Iterable[int], viewpoint: Viewpoint = NOW) -> dict[int, LabReport]:
    """The report that counts for each of these evaluations, if it has one and is published. One query."""
    public = LabReport.objects.filter(viewpoint.sees("evaluation"), evaluation__report=F("pk"))
    return {report.evaluation_id: report for report in public.filter(evaluation__in=evaluation_ids)}


def report_of(evaluation: Evaluation, viewpoint: Viewpoint = NOW) -> LabReport | None:
    """The evaluation's report, or None if it has none or the report is still withheld."""
    return reports_of([evaluation.pk], viewpoint).get(evaluation.pk) if evaluation.report_id else None


def file_of_entry(seq: int) -> Iterator[bytes]:
    yield from map(bytes, LabReport.objects.filter(entry=seq).values_list("content", flat=True))


def erase_file(seq: int) -> None:
    GuardedQuerySet(LabReport).filter(entry=seq).erase(content=b"")
