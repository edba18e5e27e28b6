"""Benchmarks give a reward from 0 to 1, and only the full reward is a pass."""

import math

from evaluations.causes import gettext_noop
from evaluations.outcomes.readers.notes import Notes

# tau-bench's own tolerance.
FULL_REWARD = 1 - 1e-6
PARTIAL_CREDIT = gettext_noop(
    "Attempts with partial credit, counted as not passed: %(count)s (first: %(value)s)."
)
UNFINISHED = gettext_noop(
    "The file holds %(found)s of the run's %(planned)s attempts, and may hide failures. "
    "--total %(planned)s counts the rest as not passed."
)


def verdict(reward: float | None, number: int, notes: Notes) -> bool | None:
    if reward is None or not math.isfinite(reward):
        return None
    if 0 < reward < FULL_REWARD:
        notes.tally(PARTIAL_CREDIT, number, reward)
    return reward >= FULL_REWARD


def warn_if_unfinished(notes: Notes, *, found: int, planned: int) -> None:
    if found < planned:
        notes.warn(UNFINISHED, found=found, planned=planned)
