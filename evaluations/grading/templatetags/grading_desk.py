"""The admin's front page."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django import template
from django.contrib.auth.models import User

from desk.rights import actor_of
from evaluations.drafts import drafts
from evaluations.grading.checks import assignments_of
from evaluations.grading.drafting import Answered, Draft
from evaluations.grading.progress import Stage, progress_of, staged_evaluations
from evaluations.models import Agent, Evaluation
from evaluations.tried import trial_checks
from ledger.actors import GRADERS
from methodology.checklist import checklist_of
from methodology.models import Profile, Version
from methodology.versions import published_versions

register = template.Library()


@register.inclusion_tag("grading/parts/lab_report.html")
def lab_report(evaluation: Evaluation) -> dict[str, Any]:
    """What the evaluation's report says of each item that has a trial. It is for editors alone."""
    report, tried = evaluation.report, trial_checks(evaluation)
    results = report.parsed.judged_again().trials if report and report.parsed else {}
    items = checklist_of(evaluation.version).items.values() if report else ()
    rows = [(item, tried.get(item.pk), results.get(item.trial)) for item in items if item.trial]
    return {"evaluation": evaluation, "report": report, "rows": rows, "decided": len(tried)}


def _editors_work() -> dict[str, Any]:
    set_up = {
        "profile": Profile.objects.exists(),
        "any_version": Version.objects.exists(),
        "methodology": published_versions().exists(),
        "agent": Agent.objects.exists(),
        "graders": User.objects.filter(groups__name=GRADERS).exists(),
        "evaluation": Evaluation.objects.exists(),
    }
    return {"set_up": set_up}


@register.simple_tag
def drafts_in_progress(leave_out: Collection[int | None]) -> list[tuple[Stage, list[Evaluation]]]:
    by_stage = defaultdict(list)
    for evaluation in staged_evaluations().filter(pk__in=drafts()).order_by("pk"):
        if evaluation.pk not in leave_out:
            by_stage[evaluation.stage].append(evaluation)
    return [(stage, by_stage[stage]) for stage in Stage if by_stage[stage]]


@register.simple_tag(takes_context=True)
def desk_of_user(context: template.Context) -> dict[str, Any]:
    actor = actor_of(context["request"])
    queue = progress_of(assignments_of(actor).filter(evaluation__in=drafts()).order_by("submitted", "pk"))
    return {"actor": actor, "queue": queue, **(_editors_work() if actor.is_editor else {})}


@register.filter
def fingerprint(answered: Answered) -> str:
    return Draft.of(answered).fingerprint
