"""What editors do with streams, makers' claims and tokens."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from desk.private_links import digest_of, new_token
from evaluations.models import Agent
from evaluations.outcomes.claims import Claim
from evaluations.outcomes.entries import STREAM_PUBLISHED
from evaluations.outcomes.models import OPEN, ClaimWithdrawal, MakerClaim, Stream, Token
from evaluations.outcomes.notices import BadInput, translated
from evaluations.outcomes.streams.announcing import announce
from evaluations.rules import checked_reason
from evaluations.specs import Url
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.validation import Prose, Spec

# Marks a token as ours, for people and for scanners of leaked secrets.
TOKEN_PREFIX = "ati_"


class _Sourced(Spec):
    quote: Prose
    source: Url = Field(min_length=1)


def unreviewed_streams() -> QuerySet[Stream]:
    return (
        Stream.objects.filter(entry=None, lines__gt=0).select_related("agent").defer("report").order_by("pk")
    )


@action()
def publish_stream(*, actor: Actor, stream: Stream) -> None:
    """Makes a stream public, with all that it has received and will receive. It cannot be undone."""
    actor.require_editor()
    stream.refresh_from_db()
    if stream.entry_id is not None:
        return
    if not stream.lines:
        raise Refused(_("This stream has no lines to publish yet."))
    announce(STREAM_PUBLISHED.save(actor, stream))


@action()
def discard_stream(*, actor: Actor, stream: Stream) -> None:
    actor.require_editor()
    stream.refresh_from_db()
    if stream.entry_id is not None:
        raise Refused(_("A published stream cannot be discarded."))
    if stream.uploads.filter(state__in=OPEN).exists():
        raise Refused(_("A file is still being read into this stream. Try again when it is done."))
    stream.delete()


@action()
def record_claim(*, actor: Actor, stream: Stream, claim: str, source: str, quote: str = "") -> MakerClaim:
    actor.require_editor()
    sourced = _Sourced.checked({"quote": quote, "source": source})
    try:
        parsed = Claim.parse(claim)
    except BadInput as fault:
        raise Refused(translated(fault.notice, _)) from None
    recorded = MakerClaim.objects.create(
        stream=stream, actor=actor.handle, claim=str(parsed), **sourced.model_dump()
    )
    announce(stream)
    return recorded


@action()
def withdraw_claim(*, actor: Actor, claim: MakerClaim, reason: str) -> None:
    """Withdraws a claim that was recorded wrongly. It stays on view with the reason, and is not judged."""
    actor.require_editor()
    if ClaimWithdrawal.objects.filter(claim=claim).exists():
        raise Refused(_("This claim has already been withdrawn."))
    ClaimWithdrawal.objects.create(
        stream=claim.stream, actor=actor.handle, claim=claim, reason=checked_reason(reason)
    )
    announce(claim.stream)


def issue_token(*, actor: Actor, agent: Agent, label: str = "") -> str:
    """Makes a token for an agent and returns its secret, which cannot be shown again."""
    actor.require_editor()
    secret = TOKEN_PREFIX + new_token()
    Token.objects.create(agent=agent, label=label, digest=digest_of(secret))
    return secret


def revoke_token(*, actor: Actor, token: Token) -> None:
    actor.require_editor()
    Token.objects.filter(pk=token.pk, revoked=None).update(revoked=timezone.now())


def token_for(secret: str) -> Token | None:
    return Token.objects.select_related("agent").filter(digest=digest_of(secret), revoked=None).first()
