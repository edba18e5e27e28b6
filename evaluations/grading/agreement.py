"""Agreement between blind first answers: by evaluation, by edition and by item."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet

from evaluations.grading.kappa import Agreement, agreement
from evaluations.grading.models import Check
from evaluations.models import Answer, Evaluation
from evaluations.viewpoint import NOW, Viewpoint
from methodology.models import Version


@dataclass(frozen=True)
class Edition:
    """All that was graded twice, blind, and still stands under one methodology version."""

    version: Version
    agreement: Agreement | None
    # Each with its language.
    caveats: list[tuple[str, str]]
    model_labelled: bool


def _graded_twice() -> QuerySet[Answer]:
    return Answer.objects.filter(correction=None, first_answers__1__isnull=False)


def _by(field: str, answers: QuerySet[Answer]) -> dict[int, Agreement]:
    pairs: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for group, (first, second), count in answers.values_list(field, "first_answers").annotate(Count("pk")):
        pairs[group][first, second] += count
    return {group: found for group, counts in pairs.items() if (found := agreement(counts))}


def _published(version: Version, viewpoint: Viewpoint = NOW) -> QuerySet[Answer]:
    """The answers that count for an edition: not withdrawn, and not handed to a grader ready-made."""
    carried_over = Check.objects.filter(
        assignment__evaluation=OuterRef("evaluation"), item=OuterRef("item"), inherited_from__isnull=False
    )
    standing = viewpoint.not_withdrawn().filter(version=version)
    return _graded_twice().filter(~Exists(carried_over), evaluation__in=standing)


def agreement_of(evaluation: Evaluation) -> Agreement | None:
    return _by("evaluation", _graded_twice().filter(evaluation=evaluation)).get(evaluation.pk)


def agreement_by_evaluation(version: Version) -> dict[int, Agreement]:
    return _by("evaluation", _published(version))


def agreement_by_item(version: Version) -> dict[int, Agreement]:
    return _by("item", _published(version))


def edition_of(version: Version, viewpoint: Viewpoint = NOW) -> Edition:
    answers = _published(version, viewpoint)
    counted = Evaluation.objects.filter(pk__in=answers.values("evaluation"))
    kinds = [
        Evaluation(**kind) for kind in counted.values("agreement_note", "provenance", "language").distinct()
    ]
    return Edition(
        version,
        _by("evaluation__version", answers).get(version.pk),
        caveats=sorted({(kind.agreement_note, kind.language) for kind in kinds if kind.agreement_note}),
        model_labelled=any(kind.model_labelled for kind in kinds),
    )
