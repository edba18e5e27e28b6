from math import ceil, floor
from typing import Any

from django import template
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from evaluations.outcomes import notices
from evaluations.outcomes.claims import Judgement
from evaluations.outcomes.models import Batch
from evaluations.outcomes.report import formatting, overview
from evaluations.outcomes.report.page import table_html
from evaluations.outcomes.report.sections import Section
from evaluations.outcomes.streams.actions import unreviewed_streams
from evaluations.page_wording import for_a_page
from evaluations.parameters import Reading
from evaluations.terminal import printable

register = template.Library()
for plain in (formatting.percent, formatting.between, formatting.minute, formatting.when, printable):
    register.filter(plain)


@register.filter
def translated(notice: notices.Notice) -> str:
    return printable(notices.translated(notice, for_a_page))


@register.filter
def roughly_between(interval: list[float]) -> str:
    """An interval in whole percentages, rounded outwards, for a narrow column."""
    return f"{floor(interval[0] * 100)}–{ceil(interval[1] * 100)}%"


@register.filter
def last_line(text: str) -> str:
    return printable(text.rpartition("\n")[2])


@register.filter
def what_would_settle(judgement: Judgement) -> str:
    return overview.what_would_settle(judgement, gettext, before="")


@register.filter
def table(section: Section) -> str:
    return mark_safe(table_html(section))


@register.inclusion_tag("outcomes/rate.html")
def measured_rate(rate: Batch | None, reading: Reading | None = None) -> dict[str, Any]:
    """Shows an agent's measured rate. `rate` is a value of `measured_rates`."""
    return {"rate": rate, "reading": reading}


@register.inclusion_tag("outcomes/desk_waiting.html")
def streams_to_review() -> dict[str, Any]:
    """A released tag, kept for operators' own templates. The desk shows `evaluations.inbox`."""
    return {"streams": unreviewed_streams()}
