"""What each kind of mail says, and to whom. A letter is written from the database as it is when it is sent.

So the queue holds no address, text or reset link, and what was erased meanwhile is never sent.
"""

from collections.abc import Callable
from dataclasses import dataclass
from email.utils import make_msgid
from functools import partial
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode

from desk.models import Mail
from evaluations.drafts import drafts
from evaluations.grading.assigning import possible_graders
from evaluations.inbox.digests import digest_readers, news_for, record_digest
from evaluations.inbox.listing import inbox
from evaluations.publishing.models import Decision
from evaluations.terminal import printable
from methodology.checklist import checklist_of
from methodology.profile import current_profile

MOST_IN_A_DIGEST = 50


@dataclass(frozen=True)
class Letter:
    to: str
    # For the template `mail/KIND.txt`, whose first line is the subject.
    context: dict[str, Any]
    when_sent: Callable[[], None] = lambda: None
    # Blank for the index's own.
    language: str = ""


def _reachable(users: QuerySet[User], user_id: int) -> User | None:
    return users.filter(pk=user_id).exclude(email="").first()


def _digest(user_id: int) -> Letter | None:
    if editor := _reachable(digest_readers(), user_id):
        waiting = inbox()
        if news := news_for(editor, waiting):
            shown = news[:MOST_IN_A_DIGEST]
            context = {"news": shown, "count": len(news), "others": len(waiting) - len(shown)}
            return Letter(editor.email, context, partial(record_digest, editor, waiting))
    return None


def _assignment(user_id: int) -> Letter | None:
    if grader := _reachable(possible_graders(), user_id):
        seats = grader.assignments.filter(submitted=False, evaluation__in=drafts())
        if seats := seats.select_related("evaluation__agent"):
            return Letter(grader.email, {"seats": seats})
    return None


def _ruling(challenge_id: int) -> Letter | None:
    """A stranger chose the address, so the template gets nothing that they typed."""
    decision = Decision.objects.filter(challenge=challenge_id).first()
    if decision is None or not decision.challenge.email:
        return None
    answer, language = decision.challenge.answer, decision.challenge.language
    context = {
        "upheld": decision.upheld,
        "reason": (decision.correction or decision).reason,
        "entry": decision.entry_id,
        "evaluation": answer.evaluation,
        "item": checklist_of(answer.evaluation.version, language).items[answer.item.key],
    }
    return Letter(decision.challenge.email, context, language=language)


def _password(user_id: int) -> Letter | None:
    user = _reachable(possible_graders(), user_id)
    if user is None or not user.has_usable_password():
        return None
    link = {"uid": urlsafe_base64_encode(b"%d" % user.pk), "token": default_token_generator.make_token(user)}
    return Letter(user.email, {"username": user.username, **link})


WRITERS: dict[str, Callable[[int], Letter | None]] = {
    Mail.Kind.DIGEST: _digest,
    Mail.Kind.ASSIGNMENT: _assignment,
    Mail.Kind.RULING: _ruling,
    Mail.Kind.PASSWORD: _password,
}


def write(kind: str, about: int) -> tuple[EmailMessage, Letter] | None:
    """Plain text. None if there is nothing left to say, or nobody to tell."""
    profile, site = current_profile(), settings.SITE_URL_IN_MAIL
    with translation.override(profile.language), timezone.override(ZoneInfo(profile.time_zone)):
        if (letter := WRITERS[kind](about)) is None:
            return None
        language = letter.language or profile.language
        site += "" if language == profile.language else f"/{language}"
        name = printable(profile.name_in(language))
        with translation.override(language):
            text = render_to_string(f"mail/{kind}.txt", {**letter.context, "site": site})
    subject, _, body = text.strip().partition("\n")
    # The first stops out-of-office replies. Django's own id would name this machine.
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=urlsplit(site).hostname)}
    body = f"{body.strip()}\n\n-- \n{name}\n{site}/\n"
    return EmailMessage(f"[{name}] {subject}", body, to=[letter.to], headers=headers), letter
