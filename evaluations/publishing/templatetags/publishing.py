"""What other pages show of statements and challenges."""

from typing import Any

from django import template

from evaluations.models import Evaluation
from evaluations.publishing.challenges import count_challenges
from evaluations.publishing.models import Statement
from evaluations.viewpoint import NOW, Viewpoint

register = template.Library()


@register.inclusion_tag("publishing/maker_statements.html")
def maker_statements(evaluation: Evaluation, viewpoint: Viewpoint | None = None) -> dict[str, Any]:
    published = Statement.objects.filter((viewpoint or NOW).sees(), link__evaluation=evaluation)
    return {"statements": published.order_by("entry")}


@register.inclusion_tag("publishing/challenge_counts.html")
def challenge_counts(viewpoint: Viewpoint | None = None) -> dict[str, int]:
    return count_challenges(viewpoint or NOW)
