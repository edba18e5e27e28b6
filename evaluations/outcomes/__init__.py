"""Agents' own task ledgers: readers, rates, regressions and calibration."""

from trustindex_base.recording import Run, record

__all__ = ["Run", "record"]
