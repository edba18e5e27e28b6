"""The refusal that the outcome readers raise."""

from evaluations.causes import Notice, Translatable, Translate, notice, shortened, translated
from ledger.errors import Refused
from trustindex_base.recording import ending

__all__ = ["BadInput", "Notice", "Translate", "ending", "notice", "shortened", "translated"]


class BadInput(Translatable, Refused):
    """A file, line or claim that cannot be used."""
