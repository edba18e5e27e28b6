"""An evaluation before it is published."""

import datetime
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluations.entries import CHECK_SUBMITTED, EVALUATION_ABANDONED, EVALUATION_STARTED
from evaluations.models import Agent, Answer, Evaluation
from evaluations.rules import checked_reason
from evaluations.specs import CheckSpec, SubjectSpec
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.models import Entry
from ledger.writing import Appender, action, append_all, appending
from methodology.models import Version
from methodology.profile import current_profile


def drafts() -> QuerySet[Evaluation]:
    return Evaluation.objects.filter(entry=None, abandoned=None)


def require_draft(evaluation: Evaluation) -> None:
    """Refuses an evaluation that is no longer a draft. Call it inside an action, which holds the lock."""
    if not drafts().filter(pk=evaluation.pk).exists():
        raise Refused(_("This evaluation has been published or abandoned, and can no longer change."))


def start_evaluation(
    *, actor: Actor, agent: Agent, version: Version, subject: SubjectSpec, date: datetime.date | None = None
) -> Evaluation:
    """Makes a draft. Its start is public, so that an evaluation cannot be dropped in secret."""
    actor.require_editor()
    if not version.is_published:
        raise Refused(_("Publish methodology %(label)s before grading under it.") % {"label": version.label})
    with appending(actor) as log:
        return store_draft(log, unsaved_draft(agent, version, subject, date, current_profile().language))


def unsaved_draft(
    agent: Agent, version: Version, subject: SubjectSpec, date: datetime.date | None, language: str
) -> Evaluation:
    """`language` is the index's own, for a subject that names none."""
    described = subject.model_dump(include=SubjectSpec.model_fields.keys() - {"language"})
    return Evaluation(
        agent=agent, version=version, date=date, language=subject.language or language, **described
    )


def store_draft(log: Appender, evaluation: Evaluation) -> Evaluation:
    # The row and its entry name each other, so the row comes first, with the next entry's number.
    evaluation.started_id = log.next_seq
    evaluation.save()
    log.append(EVALUATION_STARTED.event(evaluation))
    return evaluation


@action()
def abandon_evaluation(*, actor: Actor, evaluation: Evaluation, reason: str) -> Evaluation:
    """Closes a draft with a public reason. Its checks stay sealed for good."""
    actor.require_editor()
    require_draft(evaluation)
    evaluation.refresh_from_db()
    return EVALUATION_ABANDONED.save(actor, evaluation, reason=checked_reason(reason))


def seal_checks(actor: Actor, evaluation: Evaluation, checks: Sequence[CheckSpec]) -> list[Entry]:
    """Appends one sealed entry per check, so that one note can be redacted alone. Call it in an action."""
    return append_all(actor, [CHECK_SUBMITTED.event(evaluation, **check_body(check)) for check in checks])


def check_body(check: CheckSpec) -> dict[str, Any]:
    """What the ledger says of a check that no trial decided."""
    return {**check.model_dump(), "verdict": ""}


def settle_answers(evaluation: Evaluation, answers: Sequence[Answer]) -> None:
    """Sets what a draft would publish, in place of anything settled before. For use inside an action."""
    require_draft(evaluation)
    evaluation.answers.all().delete()
    Answer.objects.bulk_create(answers)
