"""Reads outcome files of any known format into attempts."""

from evaluations.outcomes.readers.reading import Reading
from evaluations.outcomes.readers.source import MAX_FILE_BYTES

__all__ = ["MAX_FILE_BYTES", "Reading"]
