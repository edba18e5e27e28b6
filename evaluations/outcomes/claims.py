"""Claims such as `pass_rate >= 0.9`, and whether a report supports them."""

import operator
import re
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal, TypedDict

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput, shortened
from evaluations.outcomes.report.doubt import doubt_about_counts, unknowns_in
from evaluations.outcomes.report.shape import Doubt, Summary
from evaluations.outcomes.statistics.intervals import NORMAL_QUANTILE, student_quantile, wilson
from evaluations.outcomes.statistics.repeats import MAX_K

Verdict = Literal["supported", "contradicted", "too little data"]

OPERATORS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "==": operator.eq}
OTHER_SPELLINGS = {"≥": ">=", "≤": "<=", "=": "=="}
COUNTS = ("total", "passed", "failed", "tasks")
MAX_TASKS_NEEDED = 10**7

NOT_A_CLAIM = gettext_noop(
    "“%(claim)s” is not a claim. Compare pass_rate, pass^k, pass@k, total, passed, failed or tasks "
    "with a number, as in: pass_rate >= 0.9"
)
NOT_A_RATE = gettext_noop("In “%(claim)s”, the rate must be from 0 to 1, or a percentage with its sign.")
NOT_A_COUNT = gettext_noop("In “%(claim)s”, the count must be a whole number.")
NO_EXACT_RATE = gettext_noop("No data can show that a rate is exactly as in “%(claim)s”. Use >= or <=.")
BAD_K = gettext_noop("In “%(claim)s”, k must be from 1 to %(limit)s.")

_CLAIM = re.compile(
    rf"(?P<measure>pass[_ -]?rate|pass[\^@](?P<k>[0-9]{{1,9}})|{'|'.join(COUNTS)}) ?"
    r"(?P<operator>[<>=]=?|[≥≤]) ?"
    r"(?P<number>[0-9][0-9,]{0,19}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}) ?(?P<percent>%?)"
)


class Judgement(TypedDict):
    """The answer to a claim. `value` is None where nothing was measured, and a count has no interval.

    With too little data, `in_doubt` says that unknown lines could overturn the claim. If they could not,
    `tasks_needed` is about how many tasks in all would settle it, if the rate stayed as it is.
    """

    claim: str
    verdict: Verdict
    value: float | None
    interval: list[float] | None
    in_doubt: bool
    tasks_needed: int | None


@dataclass(frozen=True)
class Claim:
    measure: str
    operator: str
    bound: float

    def __str__(self) -> str:
        return f"{self.measure} {self.operator} {self.bound:.15g}"

    @classmethod
    def parse(cls, text: str) -> "Claim":
        shown = shortened(text.strip(), 80)
        match = _CLAIM.fullmatch(" ".join(text.lower().split()))
        if not match:
            raise BadInput(NOT_A_CLAIM, claim=shown)
        measure, number = match["measure"], match["number"]
        sign = OTHER_SPELLINGS.get(match["operator"], match["operator"])
        if measure in COUNTS:
            if match["percent"] or not re.fullmatch(r"\d+|\d{1,3}(,\d{3})+", number):
                raise BadInput(NOT_A_COUNT, claim=shown)
            return cls(measure, sign, int(number.replace(",", "")))
        if match["k"] and not 1 <= int(match["k"]) <= MAX_K:
            raise BadInput(BAD_K, claim=shown, limit=MAX_K)
        if sign == "==":
            raise BadInput(NO_EXACT_RATE, claim=shown)
        number = number.replace(",", ".")
        if number.count(".") > 1 or (rate := float(number + ("e-2" if match["percent"] else ""))) > 1:
            raise BadInput(NOT_A_RATE, claim=shown)
        return cls(f"{measure[:5]}{int(match['k'])}" if match["k"] else "pass_rate", sign, rate)

    def judge(self, summary: Summary) -> Judgement:
        """Supports the claim if it holds over the whole interval, and contradicts it if it holds nowhere."""
        value, interval = self._measured(summary)
        verdict: Verdict = "too little data"
        if value is not None:
            holds = self._holds(interval or [value])
            verdict = "supported" if all(holds) else "too little data" if any(holds) else "contradicted"
        doubt = _doubt(summary)
        in_doubt = False
        if doubt and verdict == "supported":
            in_doubt = not all(self._holds(doubt["ranges"].get(self.measure, [0, 1])))
        if in_doubt or (verdict == "supported" and summary["total"] == summary["missing"]):
            verdict = "too little data"
        is_open = verdict == "too little data" and not in_doubt and self.measure not in COUNTS
        return {
            "claim": str(self),
            "verdict": verdict,
            "value": value,
            "interval": interval,
            "in_doubt": in_doubt,
            "tasks_needed": self._tasks_needed(summary, value) if is_open else None,
        }

    def _holds(self, values: list[float]) -> list[bool]:
        return [OPERATORS[self.operator](value, self.bound) for value in values]

    def _tasks_needed(self, summary: Summary, rate: float | None) -> int | None:
        """The fewest tasks that put the interval on one side of the bound. With no rate, the best one."""
        tasks, size_per_task = summary["pass_k_tasks"].get(self.measure[5:], 0), 1.0
        if self.measure == "pass_rate" and (tasks := summary["tasks"]) > 1:
            size_per_task = (summary["effective_size"] or tasks) / tasks
        assumed = float(self.operator.startswith(">")) if rate is None else rate
        repeats = summary["total"] > summary["tasks"]

        def settles(count: int) -> bool:
            quantile = student_quantile(max(1, count - 1)) if repeats else NORMAL_QUANTILE
            return len(set(self._holds(wilson(assumed, count * size_per_task, quantile).interval))) == 1

        more = range(tasks + 1, MAX_TASKS_NEEDED)
        place = bisect_left(more, True, key=settles)
        return more[place] if place < len(more) else None

    def _measured(self, summary: Summary) -> tuple[float | None, list[float] | None]:
        kind, k = self.measure[:5], self.measure[5:]
        if kind == "pass^":
            return summary["pass_k"].get(k), summary["pass_k_interval"].get(k)
        if kind == "pass@":
            return summary["pass_at_k"].get(k), summary["pass_at_k_interval"].get(k)
        if self.measure == "pass_rate":
            return summary["pass_rate"], summary["interval"]
        return summary[self.measure], None  # type: ignore[literal-required]


def _doubt(summary: Summary) -> Doubt | None:
    """A report that the first release stored has only its warnings to tell what is unknown."""
    if "doubt" in summary:
        return summary["doubt"]
    unknowns = unknowns_in(summary["warnings"])
    return doubt_about_counts(summary, unknowns) if any(unknowns) else None
