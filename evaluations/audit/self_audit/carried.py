"""Compares what stored answers say of being carried over with what the ledger says."""

from collections.abc import Iterator

from django.db.models import Q

from evaluations.audit.verifier.carrying import Carried, Origin
from evaluations.audit.verifier.history import History
from evaluations.models import Answer

MARKED = Q(checked_in__isnull=False) | Q(checked_on__isnull=False) | ~Q(carried_verdict="")


def origin_problems(history: History) -> Iterator[str]:
    published = Answer.objects.filter(evaluation__entry__isnull=False)
    stated = history.carrying.carried
    unmet = {(evaluation, item): each for evaluation, items in stated.items() for item, each in items.items()}
    wrong = set()
    for evaluation, item, source, entry, *origin in published.filter(MARKED, correction=None).values_list(
        "evaluation", "item__key", "inherited_from", "entry", "checked_in", "checked_on", "carried_verdict"
    ):
        if unmet.pop((evaluation, item), None) != Carried(source, Origin._make(origin), entry):
            wrong.add(evaluation)
    # A correction keeps the mark exactly when it keeps the answer.
    for answer in published.exclude(correction=None).select_related("replaces").iterator():
        kept = answer.replaces.origin() if answer.replaces and answer.replaces.value == answer.value else {}
        if answer.origin() != kept or (not kept and (answer.checked_on or answer.carried_verdict)):
            wrong.add(answer.evaluation_id)
    for evaluation in sorted(wrong.union(evaluation for evaluation, _item in unmet)):
        yield f"The carried answers of evaluation {evaluation} are not stored as the ledger gives them."
