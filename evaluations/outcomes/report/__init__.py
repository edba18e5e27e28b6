"""The report on a set of attempts, and the ways of showing it."""

from evaluations.outcomes.report.analysis import analyse, analyse_files
from evaluations.outcomes.report.shape import Report, Summary

__all__ = ["Report", "Summary", "analyse", "analyse_files"]
