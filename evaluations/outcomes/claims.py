"""Claims such as `pass_rate >= 0.9`, and whether a report supports them."""

import operator
import re
from dataclasses import dataclass
from typing import Literal, TypedDict

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput, shortened
from evaluations.outcomes.report.shape import Summary
from evaluations.outcomes.statistics.repeats import MAX_K

Verdict = Literal["supported", "contradicted", "too little data"]

OPERATORS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "==": operator.eq}
OTHER_SPELLINGS = {"≥": ">=", "≤": "<=", "=": "=="}
COUNTS = ("total", "passed", "failed", "tasks")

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
    """The answer to a claim. `value` is None where nothing was measured, and a count has no interval."""

    claim: str
    verdict: Verdict
    value: float | None
    interval: list[float] | None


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
            holds = [OPERATORS[self.operator](end, self.bound) for end in interval or [value]]
            verdict = "supported" if all(holds) else "too little data" if any(holds) else "contradicted"
        return {"claim": str(self), "verdict": verdict, "value": value, "interval": interval}

    def _measured(self, summary: Summary) -> tuple[float | None, list[float] | None]:
        kind, k = self.measure[:5], self.measure[5:]
        if kind == "pass^":
            return summary["pass_k"].get(k), summary["pass_k_interval"].get(k)
        if kind == "pass@":
            return summary["pass_at_k"].get(k), summary["pass_at_k_interval"].get(k)
        if self.measure == "pass_rate":
            return summary["pass_rate"], summary["interval"]
        return summary[self.measure], None  # type: ignore[literal-required]
