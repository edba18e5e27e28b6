"""How an evaluation was graded, for the public pages."""

from fractions import Fraction
from math import floor
from typing import Any

from django import template
from django.db.models import Count, Q

from evaluations.grading.agreement import agreement_of, edition_of
from evaluations.grading.replies import WHOLE_DRAFT, replies_to
from evaluations.models import Evaluation
from evaluations.viewpoint import NOW, Viewpoint
from methodology.models import Version

register = template.Library()


@register.filter
def kappa(exact: Fraction | None) -> str:
    """Formats kappa to two decimals, rounded half up like the scores."""
    return "–" if exact is None else f"{floor(exact * 100 + Fraction(1, 2)) / 100:.2f}".replace("-", "−")


@register.inclusion_tag("grading/record.html")
def grading_record(evaluation: Evaluation) -> dict[str, Any]:
    """Agreement, rulings and the maker's reply. For a draft it shows nothing: they are sealed."""
    if not evaluation.is_published:
        return {}
    first_published = evaluation.answers.filter(correction=None)
    rulings = evaluation.rulings.filter(entry__in=first_published.values("entry")).select_related("item")
    first_answers = dict(first_published.values_list("item", "first_answers"))
    invitations = list(evaluation.invitations.select_related("entry", "revoked", "evaluation__entry"))
    replies = replies_to(evaluation)
    return {
        "evaluation": evaluation,
        "graders": evaluation.assignments.count(),
        **first_published.aggregate(
            inherited=Count("inherited_from", filter=Q(checked_in=None)), carried=Count("checked_in")
        ),
        "agreement": agreement_of(evaluation),
        "rulings": [(ruling, first_answers[ruling.item_id]) for ruling in rulings],
        "asked": invitations and invitations[0].entry,
        "closed": invitations and invitations[-1].closes,
        "statement": replies.pop(WHOLE_DRAFT, None),
        "replies": list(replies.values()),
    }


@register.inclusion_tag("grading/edition_agreement.html")
def edition_agreement(version: Version, viewpoint: Viewpoint = NOW) -> dict[str, Any]:
    """Agreement over everything published under a version. It reads all their answers."""
    return {"edition": edition_of(version, viewpoint)}
