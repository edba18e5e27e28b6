"""The maker's right of reply, before publication."""

import datetime
from collections.abc import Mapping
from typing import Annotated

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from desk.private_links import digest_of, new_token
from evaluations.drafts import require_draft
from evaluations.grading.entries import INVITATION_REVOKED, MAKER_INVITED, MAKER_REPLIED
from evaluations.grading.models import Invitation, Reply
from evaluations.models import Evaluation
from ledger.actors import MAKER, Actor
from ledger.errors import NotAllowed, Refused
from ledger.writing import action, append_all
from methodology.validation import Spec

MAX_DAYS = 90
MAX_REPLY_LENGTH = 5000
# A limit is needed, since each change stays in the ledger and the maker has no account.
MAX_REVISIONS = 10
WHOLE_DRAFT = ""


class _Said(Spec):
    text: Annotated[str, Field(max_length=MAX_REPLY_LENGTH)]


def invitation_for(key: str) -> Invitation | None:
    invitations = Invitation.objects.select_related("evaluation__agent", "evaluation__version")
    return invitations.filter(key_hash=digest_of(key)).first()


def replies_to(evaluation: Evaluation) -> dict[str, Reply]:
    """What the maker now says, by item id. A blank reply takes back the one before; a redacted one stays."""
    replies = evaluation.replies.select_related("item").annotate(intact=F("entry__body"))
    latest = {reply.item.key if reply.item else WHOLE_DRAFT: reply for reply in replies}
    return {key: reply for key, reply in latest.items() if reply.text or reply.intact is None}


@action()
def revoke_link(*, actor: Actor, evaluation: Evaluation) -> None:
    """Closes the maker's link, if one is open. What they have said stays."""
    actor.require_editor()
    require_draft(evaluation)
    for invitation in evaluation.invitations.filter(revoked=None, expires__gt=timezone.now()):
        INVITATION_REVOKED.save(actor, invitation)


@action()
def invite_maker(*, actor: Actor, evaluation: Evaluation, days: int) -> str:
    """Makes the maker's link, in place of any earlier one. Returns its key, which is not stored."""
    actor.require_editor()
    require_draft(evaluation)
    if not evaluation.answers.exists():
        raise Refused(_("Settle every answer before showing the draft to its maker."))
    if not 1 <= days <= MAX_DAYS:
        raise Refused(_("A link lasts from 1 to %(most)d days.") % {"most": MAX_DAYS})
    revoke_link(actor=actor, evaluation=evaluation)
    key = new_token()
    expires = timezone.now().replace(microsecond=0) + datetime.timedelta(days=days)
    MAKER_INVITED.save(actor, Invitation(evaluation=evaluation, key_hash=digest_of(key), expires=expires))
    return key


@action()
def submit_reply(*, key: str, texts: Mapping[str, str]) -> None:
    """Seals each changed reply in its own entry. `texts` go by item id, and `key` gives the right."""
    invitation = invitation_for(key)
    if invitation is None or not invitation.is_open:
        raise NotAllowed(_("This link is no longer open."))
    evaluation = invitation.evaluation
    answers = {answer.item.key: answer for answer in evaluation.answers.select_related("item")}
    if not answers:
        raise Refused(_("The graders are revising this draft. Please try again later."))
    if unknown := texts.keys() - answers.keys() - {WHOLE_DRAFT}:
        raise Refused(_("This draft has no item “%(item)s”.") % {"item": min(unknown)})

    said = {about: reply.text for about, reply in replies_to(evaluation).items()}
    replies = []
    for about, typed in texts.items():
        text = _Said.checked({"text": typed}).text
        if text != said.get(about, ""):
            subject = {"item": answers[about].item, "draft_value": answers[about].value} if about else {}
            replies.append(Reply(evaluation=evaluation, text=text, **subject))
    made = evaluation.replies.filter(entry__gt=invitation.entry_id).count()
    if made + len(replies) > MAX_REVISIONS * (len(answers) + 1):
        raise Refused(_("This link has been used too often. Ask the editors for a new one."))

    events = [MAKER_REPLIED.event(reply) for reply in replies]
    for reply, entry in zip(replies, append_all(MAKER, events), strict=True):
        reply.entry = entry
    Reply.objects.bulk_create(replies)
