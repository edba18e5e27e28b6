"""Receiving readers' challenges, and ruling on them."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from desk.private_links import digest_of
from evaluations.models import Answer, Correction, Withdrawal
from evaluations.publishing.models import Challenge, Decision
from evaluations.publishing.throttle import count_sender
from evaluations.rules import checked_reason
from evaluations.specs import Link
from evaluations.viewpoint import NOW, Viewpoint
from ledger.actors import NOBODY, Actor
from ledger.errors import Refused
from ledger.reading import log_size
from ledger.writing import Event, action, append
from methodology.checklist import checklist_of
from methodology.profile import today


def waiting_challenges() -> QuerySet[Challenge]:
    return Challenge.objects.filter(decision=None)


def count_challenges(viewpoint: Viewpoint = NOW) -> dict[str, int]:
    received = Challenge.objects.filter(viewpoint.sees()).count()
    decisions = Decision.objects.filter(viewpoint.sees())
    upheld, declined = decisions.filter(upheld=True).count(), decisions.filter(upheld=False).count()
    return {
        "received": received,
        "upheld": upheld,
        "declined": declined,
        "waiting": received - upheld - declined,
    }


def challenged(answer: Answer) -> dict[str, object]:
    """What a page needs to show an answer beside its criteria."""
    checklist = checklist_of(answer.evaluation.version)
    item = checklist.items[answer.item.key]
    return {"answer": answer, "evaluation": answer.evaluation, "checklist": checklist, "item": item}


def is_withdrawn(answer: Answer) -> bool:
    return Withdrawal.objects.filter(evaluation=answer.evaluation).exists()


@action()
def receive_challenge(
    *,
    answer: Answer,
    proposed: str,
    argument: str,
    links: Sequence[Link] = (),
    contact: str = "",
    token: str,
    address: str,
) -> Challenge:
    """Open to anyone. The same `token` again is the same challenge."""
    if earlier := Challenge.objects.filter(token_digest=digest_of(token)).first():
        return earlier
    if not answer.evaluation.is_published or is_withdrawn(answer):
        raise Refused(_("Only a published evaluation that has not been withdrawn can be challenged."))
    count_sender(address)
    # The entry must name the challenge's id, and the challenge its entry; the key is checked at commit.
    challenge = Challenge.objects.create(
        answer=answer,
        proposed=proposed,
        argument=argument,
        links=[link.model_dump() for link in links],
        contact=contact,
        token_digest=digest_of(token),
        date=today(),
        entry_id=log_size(),
    )
    append(NOBODY, Event("challenge.received", {**challenge.facts(), "date": challenge.date.isoformat()}))
    return challenge


def _decide(
    actor: Actor,
    challenge: Challenge,
    *,
    upheld: bool,
    reason: str = "",
    correction: Correction | None = None,
) -> Decision:
    actor.require_editor()
    if earlier := Decision.objects.filter(challenge=challenge).first():
        if (earlier.upheld, earlier.reason) != (upheld, reason):
            raise Refused(_("Challenge %(number)d has already been ruled on.") % {"number": challenge.pk})
        return earlier
    date = max(today(), challenge.date)
    facts = {**challenge.facts(), "date": date.isoformat()}
    if correction:
        facts["correction"] = correction.entry_id
    event = (
        Event("challenge.upheld", facts) if upheld else Event("challenge.declined", facts, {"reason": reason})
    )
    return Decision.objects.create(
        challenge=challenge,
        upheld=upheld,
        reason=reason,
        correction=correction,
        date=date,
        entry=append(actor, event),
    )


@action()
def decline_challenge(*, actor: Actor, challenge: Challenge, reason: str) -> Decision:
    return _decide(actor, challenge, upheld=False, reason=checked_reason(reason))


def correction_since(challenge: Challenge) -> Correction | None:
    """The latest to have changed the challenged item."""
    answer = challenge.answer
    later = Correction.objects.filter(
        evaluation=answer.evaluation, answers__item=answer.item, entry__gt=answer.entry_id
    )
    return later.order_by("entry").last()


@action()
def uphold_challenge(*, actor: Actor, challenge: Challenge) -> Decision:
    """Only once the mistake is mended, so that no challenge is upheld and then forgotten."""
    actor.require_editor()
    correction = correction_since(challenge)
    if correction is None and not is_withdrawn(challenge.answer):
        raise Refused(
            _("To uphold challenge %(number)d, correct “%(item)s”.")
            % {"number": challenge.pk, "item": challenge.answer.item}
        )
    return _decide(actor, challenge, upheld=True, correction=correction)


@action()
def forget_reader(*, actor: Actor, challenge: Challenge) -> None:
    """Erases all that the reader typed. The ledger never had it, so no redaction is needed."""
    actor.require_editor()
    Challenge.objects.filter(pk=challenge.pk).update(argument="", links=[], contact="")
