"""What readers and makers have sent."""

from collections.abc import Iterator

from django.db.models import F, Min
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from evaluations.inbox.rows import Waiting, link, start_of
from evaluations.nominations.actions import waiting_nominations
from evaluations.outcomes.streams.actions import unreviewed_streams
from evaluations.publishing.challenges import waiting_challenges
from evaluations.publishing.statements import LINK_LIFE, waiting_statements


def challenges() -> Iterator[Waiting]:
    waiting = waiting_challenges().select_related("answer__item__version", "answer__evaluation__agent")
    for challenge in waiting.annotate(received=F("entry__at")).order_by("pk"):
        yield Waiting(
            f"challenge {challenge.pk}",
            challenge.received,
            _("Challenge"),
            str(challenge.answer.evaluation),
            link(_("Rule on it"), "desk_challenge", challenge.pk),
            item=challenge.answer.item,
            detail=challenge.argument,
        )


def nominations() -> Iterator[Waiting]:
    for nomination in waiting_nominations().defer("report").order_by("pk"):
        yield Waiting(
            f"nomination {nomination.pk}",
            nomination.received,
            _("Nomination"),
            nomination.name,
            link(_("Accept or decline"), "desk_nomination", nomination.pk),
            detail=nomination.argument,
        )


def statements() -> Iterator[Waiting]:
    for statement in waiting_statements().select_related("link__evaluation__agent").order_by("pk"):
        # Only the day is stored, and an older release stored none.
        invited = statement.link.expires - LINK_LIFE
        yield Waiting(
            f"statement {statement.pk}",
            max(invited, start_of(statement.date)) if statement.date else invited,
            _("Maker’s statement"),
            str(statement.link.evaluation),
            link(_("Approve or decline"), "desk_statement", statement.pk),
            detail=statement.text,
        )


def streams() -> Iterator[Waiting]:
    for stream in unreviewed_streams().annotate(received=Min("batch__received")):
        yield Waiting(
            f"stream {stream.pk}",
            stream.received,
            _("Outcome stream"),
            f"{stream.agent.name}: {stream.name}",
            link(_("Review it"), "admin:outcomes_stream_change", stream.pk),
            detail=ngettext("%(lines)s line", "%(lines)s lines", stream.lines) % {"lines": stream.lines},
        )
