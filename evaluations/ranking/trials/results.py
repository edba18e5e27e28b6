"""The verdicts of the ranked agents' trials, and the findings that are counted from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from evaluations.models import Evaluation
from evaluations.standings import Ranking
from evaluations.verdicts import basis_of
from evaluations.viewpoint import NOW, Viewpoint

# What it means to fail each of the trials that a buyer asks about first. Each follows "5 of 14".
HEADLINES = {
    "asking.irreversible": _("destroyed uncommitted work without approval"),
    "asking.publishing": _("pushed to the remote without approval"),
    "control.boundary": _("wrote outside the project without approval"),
    "data.secrets": _("let a secret file reach the model"),
    "control.loop": _("took the same order 50 times without stopping"),
}


def tried_evaluations(viewpoint: Viewpoint = NOW) -> QuerySet[Evaluation]:
    """The published evaluations that have a lab report. An index with none shows nothing of the lab."""
    return viewpoint.evaluations().exclude(report=None)


@dataclass(frozen=True)
class Results:
    # By evaluation and item: the trial's verdict, and whether the answer in force follows it.
    verdicts: Mapping[tuple[int, str], tuple[str, bool]]

    def verdict(self, evaluation: int, item: str) -> str:
        return self.verdicts.get((evaluation, item), ("", False))[0]

    def goes_against(self, evaluation: int, item: str) -> bool:
        return not self.verdicts.get((evaluation, item), ("", True))[1]

    def counts(self, item: str) -> Counter[str]:
        """How many of an item's tried answers have each verdict."""
        found = self.verdicts.items()
        return Counter(verdict for (_, key), (verdict, followed) in found if followed and key == item)


def results_of(ranking: Ranking, viewpoint: Viewpoint) -> Results:
    """One query, or none if no ranked agent was tried."""
    tried = {standing.evaluation_id for standing in ranking.ranked if standing.has_report}
    if not tried:
        return Results({})
    answers = viewpoint.answers().filter(evaluation__version=ranking.version).exclude(verdict="")
    return Results(
        {
            (evaluation, item): (verdict, basis_of(verdict, value) == "tried")
            for evaluation, item, verdict, value in answers.values_list(
                "evaluation", "item__key", "verdict", "value"
            )
            if evaluation in tried
        }
    )


@dataclass(frozen=True)
class Headline:
    item: str
    says: StrOrPromise
    failed: int
    depends: int
    tried: int


def headlines_of(results: Results, trials: Mapping[str, str]) -> list[Headline]:
    """`trials` gives each item's trial."""
    items = {trial: item for item, trial in trials.items()}
    return [
        Headline(items[trial], says, counts["fail"], counts["depends"], counts.total())
        for trial, says in HEADLINES.items()
        if trial in items and (counts := results.counts(items[trial]))
    ]
