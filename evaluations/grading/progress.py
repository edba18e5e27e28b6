"""Where evaluations and assignments stand, in a fixed number of queries."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from evaluations.grading.drafting import Draft
from evaluations.grading.inheriting import bare_answers, standing_evaluations
from evaluations.grading.models import Assignment, Check, Invitation, Reply
from evaluations.models import Agent, Answer, Evaluation, TrialCheck
from methodology.models import Version


class Stage(models.TextChoices):
    UNASSIGNED = "unassigned", _("Needs a grader")
    GRADING = "grading", _("Being graded")
    RULING = "ruling", _("Needs rulings")
    WITH_MAKER = "maker", _("With the maker")
    READY = "ready", _("Ready to publish")
    PUBLISHED = "published", _("Published")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    ABANDONED = "abandoned", _("Abandoned")


def staged_evaluations() -> QuerySet[Any]:
    """All evaluations, each with its `stage` and whether its maker has `replied`."""
    its = {"evaluation": OuterRef("pk")}
    open_links = Invitation.objects.filter(revoked=None, expires__gt=Now(), **its)
    settled = Exists(Answer.objects.filter(**its))
    stage = Case(
        When(abandoned__isnull=False, then=Value(Stage.ABANDONED.value)),
        When(withdrawal__isnull=False, then=Value(Stage.WITHDRAWN.value)),
        When(entry__isnull=False, then=Value(Stage.PUBLISHED.value)),
        When(settled & Exists(open_links), then=Value(Stage.WITH_MAKER.value)),
        When(settled, then=Value(Stage.READY.value)),
        When(Exists(Assignment.objects.filter(submitted=False, **its)), then=Value(Stage.GRADING.value)),
        When(Exists(Assignment.objects.filter(**its)), then=Value(Stage.RULING.value)),
        default=Value(Stage.UNASSIGNED.value),
    )
    evaluations = Evaluation.objects.select_related("agent", "version__entry")
    return evaluations.annotate(stage=stage, replied=Exists(Reply.objects.filter(**its)))


@dataclass(frozen=True)
class Progress:
    assignment: Assignment
    done: int
    total: int


def progress_of(assignments: QuerySet[Assignment]) -> list[Progress]:
    seats = list(assignments.select_related("grader", "evaluation__agent", "evaluation__version__entry"))
    checks = Check.objects.filter(assignment__in=assignments.filter(submitted=False))
    reports = {seat.evaluation.report_id for seat in seats} - {None}
    tried = set(TrialCheck.objects.filter(report__in=reports).values_list("report", "item"))
    report_of_seat = {seat.pk: seat.evaluation.report_id for seat in seats}
    bare = bare_answers([seat for seat in seats if not seat.submitted])
    done = Counter(
        check.assignment_id
        for check in checks.select_related("item").prefetch_related("item__version")
        if (report_of_seat.get(check.assignment_id), check.item_id) not in tried
        and not Draft.of(check).problem(check.item, excused=bare[check.assignment_id].get(check.item_id, ""))
    )
    decided = Counter(report for report, _item in tried)
    totals = {
        seat.pk: len(seat.evaluation.version.scheme.items) - decided[seat.evaluation.report_id or 0]
        for seat in seats
    }
    return [
        Progress(seat, totals[seat.pk] if seat.submitted else done[seat.pk], totals[seat.pk])
        for seat in seats
    ]


def left_behind(version: Version) -> QuerySet[Agent]:
    """Agents with a published evaluation, but none, not even a draft, under this version."""
    under_it = Evaluation.objects.filter(version=version, abandoned=None, withdrawal=None)
    agents = Agent.objects.filter(pk__in=standing_evaluations().values("agent"))
    return agents.exclude(pk__in=under_it.values("agent")).order_by("name")
