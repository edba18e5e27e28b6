"""Receiving nominations, and deciding on them."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from desk.private_links import digest_of
from evaluations.agents import register_agent
from evaluations.grading.assigning import start_grading
from evaluations.models import Agent, Evaluation
from evaluations.nominations.models import Nomination
from evaluations.publishing.readers import ERASED_WORDS
from evaluations.publishing.throttle import count_sender
from evaluations.specs import AgentSpec, Link, SubjectSpec
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.models import Entry
from ledger.writing import action
from methodology.models import Version

ERASED = {"name": "", "report": {}, **ERASED_WORDS}


def waiting_nominations() -> QuerySet[Nomination]:
    return Nomination.objects.filter(evaluation=None, declined_because="")


@action()
def receive_nomination(
    *,
    name: str,
    argument: str = "",
    links: Sequence[Link] = (),
    contact: str = "",
    report: dict[str, Any] | None = None,
    token: str,
    address: str,
) -> Nomination:
    """Stores a nomination from any reader. The same `token` again stores nothing new."""
    if earlier := Nomination.objects.filter(token_digest=digest_of(token)).first():
        return earlier
    count_sender(address)
    return Nomination.objects.create(
        name=name,
        argument=argument,
        links=[link.model_dump() for link in links],
        contact=contact,
        report=report or {},
        token_digest=digest_of(token),
    )


def _still_waiting(actor: Actor, nomination: Nomination) -> QuerySet[Nomination]:
    actor.require_editor()
    row = waiting_nominations().filter(pk=nomination.pk)
    if not row.exists():
        raise Refused(_("This nomination has already been accepted or declined."))
    return row


@action()
def accept_nomination(
    *,
    actor: Actor,
    nomination: Nomination,
    agent: Agent | AgentSpec,
    version: Version,
    subject: SubjectSpec,
    graders: Sequence[User],
    from_last: bool = False,
) -> Evaluation:
    """Starts a draft, and first adds the agent if it is new. The sender's report is no part of the draft."""
    row = _still_waiting(actor, nomination)
    if isinstance(agent, AgentSpec):
        agent = register_agent(actor=actor, spec=agent)
    evaluation = start_grading(
        actor=actor, agent=agent, version=version, subject=subject, graders=graders, from_last=from_last
    )
    row.update(evaluation=evaluation, name="")
    return evaluation


@action()
def decline_nomination(*, actor: Actor, nomination: Nomination, reason: str) -> None:
    row = _still_waiting(actor, nomination)
    if not reason.strip():
        raise Refused(_("Tell the sender why."))
    row.update(declined_because=reason.strip())


@action()
def forget_sender(*, actor: Actor, nomination: Nomination) -> None:
    """Erases all that the reader sent."""
    actor.require_editor()
    if waiting_nominations().filter(pk=nomination.pk).exists():
        raise Refused(_("Accept or decline this nomination first."))
    Nomination.objects.filter(pk=nomination.pk).update(**ERASED)


def erase_nominations(seq: int) -> None:
    """For a redaction about an agent. Its nomination may hold the same words, since editors copy from it."""
    for facts in (entry.facts for entry in Entry.objects.filter(seq=seq)):
        about = Q(slug=facts.get("agent", "")) | Q(evaluations=facts.get("evaluation", 0))
        Nomination.objects.filter(evaluation__agent__in=Agent.objects.filter(about)).update(**ERASED)
