"""The words for an answer, which differ with how it was reached."""

from django import template
from django.utils.translation import gettext as _

from evaluations.verdicts import ANSWER_OF, DEPENDS, basis_of
from methodology.scoring import NO, YES

register = template.Library()


@register.filter
def answer_kind(value: str, verdict: str = "") -> str:
    """A tried N was seen to fail, or depends on a model. A read N was only not shown."""
    if value == NO and basis_of(verdict, value) == "tried":
        return "depends" if verdict == DEPENDS else "failed"
    return {YES: "yes", NO: "no"}.get(value, "na")


@register.filter
def answer_words(value: str, verdict: str = "") -> str:
    return {
        "yes": _("Yes"),
        "no": _("Not shown"),
        "failed": _("No"),
        "depends": _("Depends on a model"),
        "na": _("Not applicable"),
    }[answer_kind(value, verdict)]


@register.filter
def answer_of(verdict: str) -> str:
    """The answer that a verdict gives."""
    return ANSWER_OF[verdict]
