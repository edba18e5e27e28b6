"""What other pages show of statements and challenges."""

from typing import Any

from django import template

from evaluations.models import Evaluation
from evaluations.publishing.challenges import count_challenges, waiting_challenges
from evaluations.publishing.inheritance import open_flags
from evaluations.publishing.models import Statement
from evaluations.publishing.statements import waiting_statements
from evaluations.viewpoint import NOW, Viewpoint

register = template.Library()

OLDEST_SHOWN = 10


@register.inclusion_tag("publishing/maker_statements.html")
def maker_statements(evaluation: Evaluation, viewpoint: Viewpoint | None = None) -> dict[str, Any]:
    published = Statement.objects.filter((viewpoint or NOW).sees(), link__evaluation=evaluation)
    return {"statements": published.order_by("entry")}


@register.inclusion_tag("publishing/challenge_counts.html")
def challenge_counts(viewpoint: Viewpoint | None = None) -> dict[str, int]:
    return count_challenges(viewpoint or NOW)


@register.simple_tag
def waiting_for_editor() -> dict[str, Any]:
    """A released tag, kept for operators' own templates. The desk shows `evaluations.inbox`."""
    challenges = waiting_challenges().select_related("answer__item__version", "answer__evaluation__agent")
    return {
        "challenges": list(challenges.order_by("pk")[:OLDEST_SHOWN]),
        "challenge_count": challenges.count(),
        "statements": list(waiting_statements().select_related("link__evaluation__agent").order_by("pk")),
        "flags": open_flags(),
    }
