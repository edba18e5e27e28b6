"""A maker's statement on a published evaluation, from the private link to its approval."""

import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from desk.private_links import digest_of, new_token
from evaluations.models import Evaluation
from evaluations.publishing.entries import STATEMENT_PUBLISHED
from evaluations.publishing.models import Statement, StatementLink
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.guards import GuardedQuerySet
from methodology.profile import today

LINK_LIFE = datetime.timedelta(days=30)


def waiting_statements() -> QuerySet[Statement]:
    return Statement.objects.filter(entry=None, declined_because="")


@action()
def invite_statement(*, actor: Actor, evaluation: Evaluation, sent_to: str) -> str:
    """Makes a private link for the maker. Returns its token, which is not stored."""
    actor.require_editor()
    if not evaluation.is_published:
        raise Refused(_("This evaluation is not published."))
    token = new_token()
    evaluation.statement_links.create(
        sent_to=sent_to, token_digest=digest_of(token), expires=timezone.now() + LINK_LIFE
    )
    return token


@action()
def revoke_link(*, actor: Actor, link: StatementLink) -> None:
    actor.require_editor()
    now = timezone.now()
    # When a link expires is private, so this needs no entry.
    GuardedQuerySet(StatementLink).filter(pk=link.pk, expires__gt=now).update_published(expires=now)


@action()
def submit_statement(*, link: StatementLink, signed: str, text: str, language: str) -> Statement:
    """Stores a statement in place of any that waits. It gets a new id, so editors approve what they read."""
    link.refresh_from_db()
    if not link.is_open:
        raise Refused(_("This link has expired or been revoked. Ask the editors for a new one."))
    same = link.statements.filter(signed=signed, text=text, language=language, declined_because="").first()
    statement = same or link.statements.create(signed=signed, text=text, language=language, date=today())
    waiting_statements().filter(link=link).exclude(pk=statement.pk).delete()
    return statement


def _require_waiting(statement: Statement) -> None:
    if not waiting_statements().filter(pk=statement.pk).exists():
        raise Refused(_("This statement has already been dealt with, or the maker has replaced it."))


@action()
def approve_statement(*, actor: Actor, statement: Statement) -> None:
    """Publishes it word for word. Approving it again changes nothing."""
    actor.require_editor()
    if Statement.objects.filter(pk=statement.pk, entry__isnull=False).exists():
        return
    _require_waiting(statement)
    statement.date = today()
    STATEMENT_PUBLISHED.save(actor, statement)


@action()
def decline_statement(*, actor: Actor, statement: Statement, reason: str) -> None:
    actor.require_editor()
    _require_waiting(statement)
    if not reason.strip():
        raise Refused(_("Tell the maker why."))
    statement.declined_because = reason
    statement.save()
