"""Adds up the attempts and the cost of each model and version."""

from evaluations.causes import shortened
from evaluations.outcomes.attempts import Attempt, plain_name
from evaluations.outcomes.readers.spellings import amount, is_blank, text
from evaluations.outcomes.report.shape import ModelUse

MAX_LISTED = 20
# Past this many, the rest are added up as one, so that memory stays low.
MAX_KEPT = 1000
LONGEST_NAME = 200
OTHERS = "…"


class ModelsUsed:
    def __init__(self) -> None:
        self.unread_costs = 0
        self._uses: dict[tuple[str, str], ModelUse] = {}
        self._by_spelling: dict[tuple[str, str], ModelUse] = {}

    def add(self, attempts: list[Attempt]) -> None:
        for each in [each for each in attempts if each.model or each.version or each.cost is not None]:
            spelling = text(each.model), text(each.version)
            use = self._by_spelling.get(spelling) or self._use(spelling)
            use["total"] += 1
            use["passed"] += each.passed is True
            if each.cost is not None and (cost := amount(each.cost)) is not None:
                use["cost"] = (use["cost"] or 0) + cost
                use["costed"] += 1
            elif not is_blank(each.cost):
                self.unread_costs += 1

    def _use(self, spelling: tuple[str, str]) -> ModelUse:
        has_room = len(self._by_spelling) < MAX_KEPT
        model, version = (shortened(plain_name(n), LONGEST_NAME) if has_room else OTHERS for n in spelling)
        new: ModelUse = {
            "model": model,
            "version": version,
            "total": 0,
            "passed": 0,
            "cost": None,
            "costed": 0,
        }
        use = self._uses.setdefault((model, version), new)
        if has_room:
            self._by_spelling[spelling] = use
        return use

    def busiest(self) -> list[ModelUse]:
        uses = sorted(self._uses.values(), key=lambda use: -use["total"])[:MAX_LISTED]
        return [{**use, "cost": use["cost"] and round(use["cost"], 9)} for use in uses]

    def cost(self) -> float | None:
        costs = [use["cost"] for use in self._uses.values() if use["cost"] is not None]
        return round(sum(costs), 9) if costs else None
