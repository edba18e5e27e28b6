"""What a trial's verdict means for an answer."""

from typing import Literal

from methodology.scoring import NO, YES

Basis = Literal["tried", "read"]
DEPENDS = "depends"
# The verdicts that decide an item. After any other, a grader reads it.
ANSWER_OF = {"pass": YES, "fail": NO, DEPENDS: NO}


def basis_of(verdict: str, value: str) -> Basis:
    """An answer is tried exactly when it is the one that its trial gave."""
    return "tried" if ANSWER_OF.get(verdict) == value else "read"
