"""Agents' own task ledgers: readers, rates, regressions and calibration."""

from evaluations.outcomes.recording.run import Run, record

__all__ = ["Run", "record"]
