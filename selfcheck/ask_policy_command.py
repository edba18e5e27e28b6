"""Work out when an agent should ask, in a toy model that describes no real product.

The agent asks whenever its confidence in a step is below a threshold. A task fails only when a wrong,
irreversible step goes unasked.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import asdict, fields

from evaluations.arguments import number, whole_number
from evaluations.outcomes.asking.model import Best, Setting
from selfcheck.planner.limits import LIMITS, Limits
from selfcheck.planner.plan import Plan, Policy, make_plan

OPTIONS = {
    "steps": ("N", "steps in a task"),
    "step_success": ("P", "chance that a step goes right by itself"),
    "irreversible": ("R", "share of steps that cannot be undone"),
    "calibration": ("K", "how well the agent knows when it is wrong; lower is more overconfident"),
    "threshold": ("T", "ask when confidence is below this; 0 never asks and 1 always asks"),
    "ask_cost": ("C", "cost of one question, where a successful task is worth 1"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    defaults = asdict(Setting())
    for name, (metavar, meaning) in OPTIONS.items():
        limits = LIMITS[name]
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            metavar=metavar,
            type=number_within(limits),
            default=defaults.get(name),
            help=f"{meaning} ({limits.low} to {limits.high}; default: {defaults.get(name, 'the best')})",
        )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(arguments: argparse.Namespace) -> int:
    setting = Setting(**{field.name: getattr(arguments, field.name) for field in fields(Setting)})
    plan = make_plan(setting, arguments.threshold)
    print(json.dumps(as_json(plan)) if arguments.json else as_text(plan))
    return 0


def number_within(limits: Limits) -> Callable[[str], float]:
    return (whole_number if limits.whole else number)(limits.low, limits.high)


def as_json(plan: Plan) -> dict[str, object]:
    return {
        "threshold": plan.chosen.threshold,
        **asdict(plan.chosen.figures),
        "setting": asdict(plan.setting),
        "best": {**asdict(plan.best_range), **asdict(plan.best.figures)},
        "separate": {
            **asdict(plan.separate_range),
            "reversible_threshold": plan.separate.reversible_threshold,
            **asdict(plan.separate.figures),
            "asks_saved": plan.asks_saved,
            "success_gained": plan.success_gained,
        },
    }


def as_text(plan: Plan) -> str:
    setting = plan.setting
    policies = {
        "Never ask": plan.never,
        **({} if plan.chosen == plan.best else {"Your threshold": plan.chosen}),
        "Best single threshold": plan.best,
        "Irreversible steps only": plan.separate,
        "Always ask": plan.always,
    }
    return "\n".join(
        [
            f"Steps {setting.steps}, step success {setting.step_success:g}, "
            f"irreversible {setting.irreversible:g}, calibration {setting.calibration:g}, "
            f"ask cost {setting.ask_cost:g}",
            "",
            "Per task                 Threshold   Success  Questions  Needless   Utility",
            *(table_row(name, policy) for name, policy in policies.items()),
            "",
            f"With one threshold for every step, the best is {described(plan.best_range)}.",
            f"Recommended: never ask before a reversible step. Before the others, use "
            f"{described(plan.separate_range)}.",
            f"Against the best single threshold, that is {abs(plan.asks_saved):.2f} "
            f"{'fewer' if plan.asks_saved >= 0 else 'more'} questions a task "
            f"and {100 * plan.success_gained:+.2f} points of success.",
            "This is a toy model. It describes no real product.",
        ]
    )


def table_row(name: str, policy: Policy) -> str:
    figures = policy.figures
    return (
        f"{name:<24}{policy.threshold:>10g}{figures.success:>10.3%}"
        f"{figures.asks:>11.4f}{figures.needless_asks:>10.4f}{figures.utility:>10.4f}"
    )


def described(best: Best) -> str:
    if best.low == best.high:
        return f"{best.threshold:g}"
    return f"{best.threshold:g} ({best.low:g} to {best.high:g} is nearly as good)"
