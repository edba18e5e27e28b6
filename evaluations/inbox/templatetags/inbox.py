"""The editors' part of the desk's front page."""

from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Paginator

from desk.mail import stuck_mail
from evaluations.inbox.listing import inbox
from evaluations.inbox.models import Unfollowed
from evaluations.terminal import printable

register = template.Library()

ROWS_ON_A_PAGE = 50
REFUSALS_SHOWN = 10


@register.simple_tag(takes_context=True)
def editors_inbox(context: template.Context) -> dict[str, Any]:
    rows = inbox()
    return {
        "page": Paginator(rows, ROWS_ON_A_PAGE).get_page(context["request"].GET.get("page")),
        "ready": [row.ready_draft for row in rows if row.ready_draft],
        "drafts": {row.draft for row in rows},
        "unfollowed": Unfollowed.objects.select_related("agent").order_by("agent__name"),
    }


@register.inclusion_tag("inbox/mail_notices.html", takes_context=True)
def mail_notices(context: template.Context) -> dict[str, Any]:
    if not settings.SENDS_MAIL:
        return {}
    stuck, user = list(stuck_mail()), context["request"].user
    return {
        "stuck": stuck,
        "problems": sorted({mail.problem for mail in stuck} - {""}),
        "refused": list({(mail.kind, mail.about): mail for mail in stuck if mail.refusals}.values())[
            :REFUSALS_SHOWN
        ],
        "without_address": None if user.email else user,
    }


@register.filter
def one_line(text: object) -> str:
    """A name for a mail. Line breaks and direction marks in it cannot change the text around it."""
    return printable(str(text))
