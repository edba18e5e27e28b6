"""What each of the planner's inputs may be, on the page and on the command line alike."""

from typing import NamedTuple


class Limits(NamedTuple):
    low: int
    high: int
    whole: bool = False


SHARE = Limits(0, 1)
LIMITS = {
    "steps": Limits(1, 1000, whole=True),
    "step_success": SHARE,
    "irreversible": SHARE,
    "calibration": SHARE,
    "ask_cost": SHARE,
    "threshold": SHARE,
}
