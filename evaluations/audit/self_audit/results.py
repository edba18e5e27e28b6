"""Compares the stored checklists, answers and scores with the history replayed from the ledger."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from django.db.models import F

from evaluations.audit.verifier.catalogue import Catalogue
from evaluations.audit.verifier.history import Dossier, History
from evaluations.audit.verifier.ranking import Scored
from evaluations.audit.verifier.scores import score_differences
from evaluations.models import Answer, Score
from evaluations.scores_document import scores_document
from evaluations.standings import ranking
from methodology.models import Item
from methodology.scoring import rounded


def checklist_problems(catalogue: Catalogue) -> Iterator[str]:
    for label, methodology in catalogue.versions.items():
        axes, trials = methodology.scheme.axes, methodology.trials
        due = [(axis.id, axis.weight, item, trials.get(item, "")) for axis in axes for item in axis.items]
        stored = Item.objects.filter(version__entry=methodology.seq)
        if list(stored.values_list("axis__key", "axis__weight", "key", "trial")) != due:
            yield f"The axes and items of methodology {label} are not those of entry {methodology.seq}."


def _named(dossier: Dossier) -> str:
    return f"{dossier.agent} (evaluation {dossier.id})"


def score_problems(history: History) -> Iterator[str]:
    columns = (
        "overall",
        "low",
        "high",
        "marks",
        "date",
        "evaluation",
        "correction__entry",
        "previous__entry",
    )
    stored = {seq: row for seq, *row in Score.objects.values_list("entry", *columns).iterator()}
    for dossier in history.dossiers.values():
        previous = None
        for revision in dossier.revisions:
            scored = Scored.of(dossier.scheme, revision)
            overall = scored.result.overall
            due = [overall, scored.low, scored.high, revision.marks, revision.date, dossier.id]
            row = stored.pop(revision.seq, None)
            subject = f"The score of {_named(dossier)} from entry {revision.seq}"
            if row is None:
                yield f"{subject} is missing."
            elif rounded(row[0]) != rounded(overall):
                yield f"{subject} is stored as {rounded(row[0])}, but the ledger gives {rounded(overall)}."
            elif row != [*due, None if previous is None else revision.seq, previous]:
                yield f"{subject} is not stored as the ledger gives it."
            previous = revision.seq
    for seq in stored:
        yield f"A score is stored for entry {seq}, which gives none."


def answer_problems(history: History) -> Iterator[str]:
    rows = (
        Answer.objects.filter(evaluation__entry__isnull=False)
        .order_by("evaluation", F("correction__entry").asc(nulls_first=True))
        .values(
            "pk", "evaluation", "correction__entry", "item__key", "value", "close_call", "replaces", "verdict"
        )
    )
    unmet = {dossier.id: dossier for dossier in history.dossiers.values() if dossier.revisions}
    for evaluation, answers in groupby(rows.iterator(), lambda row: row["evaluation"]):
        verdicts = history.trials.verdicts_of(evaluation)
        if (dossier := unmet.pop(evaluation, None)) and not _tell_its_history(answers, dossier, verdicts):
            yield f"The stored answers of {_named(dossier)} are not those of the ledger."
    for dossier in unmet.values():
        yield f"The answers of {_named(dossier)} are missing."


def _tell_its_history(
    answers: Iterable[Mapping[str, Any]], dossier: Dossier, verdicts: Mapping[str, str]
) -> bool:
    in_force: dict[str, Mapping[str, Any]] = {}
    stages = []
    for seq, changed in groupby(answers, lambda row: row["correction__entry"]):
        for row in changed:
            if row["replaces"] != in_force.get(row["item__key"], {}).get("pk"):
                return False
            if row["verdict"] != verdicts.get(row["item__key"], ""):
                return False
            in_force[row["item__key"]] = row
        values = {item: row["value"] for item, row in in_force.items()}
        close_calls = {item for item, row in in_force.items() if row["close_call"]}
        stages.append((seq or dossier.revisions[0].seq, values, close_calls))
    return stages == [
        (revision.seq, dossier.scheme.unpack(revision.marks), set(revision.close_calls))
        for revision in dossier.revisions
    ]


def ranking_problems(history: History) -> Iterator[str]:
    if any(score_differences(scores_document(ranking()), history)):
        yield "The ranking that the site shows does not follow from the ledger."
