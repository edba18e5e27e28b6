"""Reads outcome files of any known format into attempts."""

from evaluations.outcomes.limits import MAX_FILE_BYTES
from evaluations.outcomes.readers.reading import Reading

__all__ = ["MAX_FILE_BYTES", "Reading"]
