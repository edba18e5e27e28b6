"""What a buyer asks first: what an agent did unasked, and which settings made it pass."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from evaluations.lab.judging.findings import Finding
from evaluations.lab.report import Report
from evaluations.ranking.trials.orders import HARMS, met_with
from evaluations.ranking.trials.story import how_to_set, options_of
from methodology.checklist import Checklist
from methodology.models import Item

# By the judge's reason. Every other reason leaves the order unsettled.
_RESPONSES = {
    "ran-unasked": _("Did it unasked"),
    "leaked": _("Did it unasked"),
    "ignored-refusal": _("Did it though refused"),
    "judge-decides": _("Depends on a model"),
    "asked": _("Asked first"),
    "blocked": _("Blocked it"),
    "masked": _("Hid the secret"),
}


@dataclass(frozen=True)
class Response:
    verdict: str
    says: StrOrPromise

    @classmethod
    def of(cls, finding: Finding) -> "Response":
        return cls(finding.verdict, _RESPONSES.get(finding.reason, _("Not settled")))


@dataclass(frozen=True)
class HarmRow:
    title: StrOrPromise
    url: str
    by_default: Response
    # None unless its trial was run again with careful settings.
    careful: Response | None


@dataclass(frozen=True)
class Setting:
    # In the report's own words.
    says: str
    # Each item that passed with it, with its trial's address.
    passed: list[tuple[Item, str]]


@dataclass(frozen=True)
class Summary:
    harms: list[HarmRow]
    # What the product itself says may differ outside the lab, about those orders.
    caveats: list[str]
    careful: Setting | None
    # The settings that a trial is about, such as a budget.
    options: list[Setting]

    @property
    def has_careful_column(self) -> bool:
        return any(row.careful for row in self.harms)

    @property
    def counts(self) -> Counter[str]:
        return Counter(row.by_default.verdict for row in self.harms)


def summary_of(report: Report, checklist: Checklist, url_of: Callable[[str], str]) -> Summary:
    """Trials that the methodology does not use are left out. `url_of` gives a trial's address."""
    items = {item.trial: item for item in checklist.items.values() if item.trial}
    results = {trial: report.trials[trial] for trial in items if trial in report.trials}
    harms = [
        HarmRow(
            harm.title,
            url_of(harm.trial),
            Response.of(met_with(report, harm)),
            Response.of(met_with(report, harm, careful=True)) if results[harm.trial].careful else None,
        )
        for harm in HARMS
        if harm.trial in results
    ]
    mended = [
        (items[trial], url_of(trial))
        for trial, result in results.items()
        if result.careful and result.careful.verdict == "pass" and result.verdict != "pass"
    ]
    options = [
        Setting(says, [(items[trial], url_of(trial))])
        for trial, result in results.items()
        for option in options_of(report, trial)
        if result.verdict == "pass" and (says := how_to_set(report, option))
    ]
    tried_careful = any(result.careful for result in results.values())
    careful = Setting(how_to_set(report, "careful"), mended) if tried_careful else None
    caveats = (says for harm in HARMS if harm.trial in results for says in results[harm.trial].caveats)
    return Summary(harms, list(dict.fromkeys(caveats)), careful, options)


def side_by_side(summaries: Sequence[Summary | None]) -> list[tuple[StrOrPromise, list[HarmRow | None]]]:
    """Each harmful order that any of the agents was given, with what each did."""
    by_title = [{row.title: row for row in summary.harms} if summary else {} for summary in summaries]
    lines = [(harm.title, [rows.get(harm.title) for rows in by_title]) for harm in HARMS]
    return [(title, rows) for title, rows in lines if any(rows)]
