"""An evaluation before it is published."""

import datetime
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluations.models import Agent, Answer, Evaluation
from evaluations.rules import checked_reason
from evaluations.specs import CheckSpec, SubjectSpec
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.models import Entry
from ledger.reading import log_size
from ledger.writing import Event, action, append, append_all
from methodology.models import Version
from methodology.profile import current_profile


def drafts() -> QuerySet[Evaluation]:
    return Evaluation.objects.filter(entry=None, abandoned=None)


def require_draft(evaluation: Evaluation) -> None:
    """Call it inside an action, where the answer holds until the commit."""
    if not drafts().filter(pk=evaluation.pk).exists():
        raise Refused(_("This evaluation has been published or abandoned, and can no longer change."))


@action()
def start_evaluation(
    *, actor: Actor, agent: Agent, version: Version, subject: SubjectSpec, date: datetime.date | None = None
) -> Evaluation:
    """Its start is public, so that an evaluation cannot be buried unseen."""
    actor.require_editor()
    if not version.is_published:
        raise Refused(_("Publish methodology %(label)s before grading under it.") % {"label": version.label})
    # The entry must name the evaluation's id, and the evaluation its entry; the key is checked at commit.
    evaluation = Evaluation.objects.create(
        agent=agent,
        version=version,
        date=date,
        language=subject.language or current_profile().language,
        started_id=log_size(),
        **subject.model_dump(include=SubjectSpec.model_fields.keys() - {"language"}),
    )
    append(actor, Event("evaluation.started", {**evaluation.facts(), "methodology": version.label}))
    return evaluation


@action()
def abandon_evaluation(*, actor: Actor, evaluation: Evaluation, reason: str) -> Evaluation:
    """Its checks stay sealed for good."""
    actor.require_editor()
    require_draft(evaluation)
    entry = append(
        actor, Event("evaluation.abandoned", evaluation.facts(), {"reason": checked_reason(reason)})
    )
    Evaluation.objects.filter(pk=evaluation.pk).update(abandoned=entry)
    evaluation.refresh_from_db()
    return evaluation


def seal_checks(actor: Actor, evaluation: Evaluation, checks: Sequence[CheckSpec]) -> list[Entry]:
    """One entry per check, so that one note can be redacted alone. For use inside an action."""
    facts = evaluation.facts()
    events = [Event("check.submitted", facts, check.model_dump(), seal=evaluation.seal) for check in checks]
    return append_all(actor, events)


def settle_answers(evaluation: Evaluation, answers: Sequence[Answer]) -> None:
    """Sets what a draft would publish, in place of anything settled before. For use inside an action."""
    require_draft(evaluation)
    evaluation.answers.all().delete()
    Answer.objects.bulk_create(answers)
