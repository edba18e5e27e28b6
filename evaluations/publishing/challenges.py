"""Receiving readers' challenges, and ruling on them."""

from collections.abc import Sequence
from itertools import pairwise

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from desk.mail import cancel_mail, queue_mail
from desk.models import Mail
from desk.private_links import digest_of
from evaluations.models import Answer, Correction, Withdrawal
from evaluations.publishing.entries import CHALLENGE_DECLINED, CHALLENGE_RECEIVED, CHALLENGE_UPHELD
from evaluations.publishing.models import Challenge, Decision
from evaluations.publishing.readers import ERASED_WORDS
from evaluations.publishing.throttle import count_sender
from evaluations.rules import checked_reason
from evaluations.specs import Link
from evaluations.viewpoint import NOW, Viewpoint
from ledger.actors import NOBODY, Actor
from ledger.errors import Refused
from ledger.models import Body
from ledger.reading import log_size
from ledger.writing import action, append
from methodology.checklist import checklist_of
from methodology.guards import GuardedQuerySet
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
    shown = {"answer": answer, "evaluation": answer.evaluation, "checklist": checklist, "item": item}
    return {**shown, "redacted": not Body.objects.filter(entry=answer.entry_id).exists()}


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
    language: str = "",
    token: str,
    address: str,
) -> Challenge:
    """Stores a challenge from any reader. The same `token` again stores nothing new."""
    if earlier := Challenge.objects.filter(token_digest=digest_of(token)).first():
        return earlier
    if not answer.evaluation.is_published or is_withdrawn(answer):
        raise Refused(_("Only a published evaluation that has not been withdrawn can be challenged."))
    count_sender(address)
    # The row and its entry name each other, so the row comes first, with the next entry's number.
    challenge = Challenge.objects.create(
        answer=answer,
        proposed=proposed,
        argument=argument,
        links=[link.model_dump() for link in links],
        contact=contact,
        language=language,
        token_digest=digest_of(token),
        date=today(),
        entry_id=log_size(),
    )
    append(NOBODY, CHALLENGE_RECEIVED.event(challenge))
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
    decision = Decision(challenge=challenge, upheld=upheld, reason=reason, correction=correction, date=date)
    if challenge.email:
        queue_mail(Mail.Kind.RULING, challenge.pk)
    return (CHALLENGE_UPHELD if upheld else CHALLENGE_DECLINED).save(actor, decision)


@action()
def decline_challenge(*, actor: Actor, challenge: Challenge, reason: str) -> Decision:
    return _decide(actor, challenge, upheld=False, reason=checked_reason(reason))


def correction_since(challenge: Challenge) -> Correction | None:
    """The last correction to change what the challenge objects to, unless that is now as it was."""

    def objected_to(answer: Answer) -> object:
        return answer.value if challenge.proposed else (answer.value, answer.note, answer.evidence)

    first = challenge.answer
    since = Answer.objects.filter(evaluation=first.evaluation, item=first.item, entry__gte=first.entry_id)
    answers = list(since.order_by("entry"))
    if objected_to(answers[-1]) == objected_to(answers[0]):
        return None
    return [new for old, new in pairwise(answers) if objected_to(old) != objected_to(new)][-1].correction


@action()
def uphold_challenge(*, actor: Actor, challenge: Challenge) -> Decision:
    """Upholds a challenge. The mistake must be mended first, so that it cannot be forgotten."""
    actor.require_editor()
    correction = correction_since(challenge)
    if correction is None and not is_withdrawn(challenge.answer):
        message = (
            _("To uphold challenge %(number)d, correct the answer to “%(item)s”. It asks for another one.")
            if challenge.proposed
            else _("To uphold challenge %(number)d, correct “%(item)s”.")
        )
        raise Refused(message % {"number": challenge.pk, "item": challenge.answer.item})
    return _decide(actor, challenge, upheld=True, correction=correction)


@action()
def forget_reader(*, actor: Actor, challenge: Challenge) -> None:
    """Erases all that the reader typed. The ledger never had it, so no redaction is needed."""
    actor.require_editor()
    GuardedQuerySet(Challenge).filter(pk=challenge.pk).erase(**ERASED_WORDS)
    cancel_mail(Mail.Kind.RULING, challenge.pk)
