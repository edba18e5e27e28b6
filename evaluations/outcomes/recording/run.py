"""The released place of `trustindex.record`."""

from trustindex_base.recording import KILLED, LONGEST_LABEL, LONGEST_WHY, Run, record

__all__ = ["KILLED", "LONGEST_LABEL", "LONGEST_WHY", "Run", "record"]
