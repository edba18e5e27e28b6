"""The released place of `trustindex_base.secrets`."""

from trustindex_base.secrets import MASK, SHORTEST_SECRET, Masker

__all__ = ["MASK", "SHORTEST_SECRET", "Masker"]
