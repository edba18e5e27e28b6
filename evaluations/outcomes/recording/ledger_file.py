"""The released place of `trustindex_base.ledger_file`."""

from trustindex_base.ledger_file import OpenRun, encoded

__all__ = ["OpenRun", "encoded"]
