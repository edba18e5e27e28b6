"""What a trial's verdict means for an answer."""

from typing import Literal

from methodology.scoring import NO, YES

# "tried-earlier" is for an answer that was carried over from the trial of an earlier evaluation.
Basis = Literal["tried", "tried-earlier", "read"]
DEPENDS = "depends"
# The verdicts that decide an item. After any other, a grader reads it.
ANSWER_OF = {"pass": YES, "fail": NO, DEPENDS: NO}


def basis_of(verdict: str, value: str, carried_verdict: str = "") -> Basis:
    """An answer is tried exactly when it is the one that its own evaluation's trial gave."""
    if carried_verdict:
        return "tried-earlier"
    return "tried" if ANSWER_OF.get(verdict) == value else "read"
