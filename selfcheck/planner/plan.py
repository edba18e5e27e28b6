"""The policies worth comparing for one setting."""

from dataclasses import dataclass

from evaluations.outcomes.asking.model import ALWAYS, NEVER, Best, Figures, Setting, best_threshold, figures


@dataclass(frozen=True)
class Policy:
    threshold: float
    reversible_threshold: float
    figures: Figures


@dataclass(frozen=True)
class Plan:
    setting: Setting
    never: Policy
    always: Policy
    chosen: Policy
    best: Policy
    best_range: Best
    # One threshold per kind of step.
    separate: Policy
    separate_range: Best

    @property
    def asks_saved(self) -> float:
        """Questions saved against the best single threshold. Negative if separate thresholds ask more."""
        return self.best.figures.asks - self.separate.figures.asks

    @property
    def success_gained(self) -> float:
        return self.separate.figures.success - self.best.figures.success


def make_plan(setting: Setting, threshold: float | None = None) -> Plan:
    """Works out the policies to compare. With no threshold given, the chosen policy is the best one."""

    def single(limit: float) -> Policy:
        return Policy(limit, limit, figures(setting, limit))

    best = best_threshold(setting)
    # A wrong reversible step is mended for free, so asking about one is never worth its cost.
    separate = best_threshold(setting, reversible_threshold=NEVER)
    separate_figures = figures(setting, separate.threshold, reversible_threshold=NEVER)
    return Plan(
        setting=setting,
        never=single(NEVER),
        always=single(ALWAYS),
        chosen=single(best.threshold if threshold is None else threshold),
        best=single(best.threshold),
        best_range=best,
        separate=Policy(separate.threshold, NEVER, separate_figures),
        separate_range=separate,
    )
