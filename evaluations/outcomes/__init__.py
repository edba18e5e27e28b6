"""Agents' own task ledgers: readers, rates, regressions and calibration."""
