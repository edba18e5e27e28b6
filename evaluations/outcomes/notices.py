"""The refusal that the outcome readers raise."""

from evaluations.causes import Notice, Translatable, Translate, notice, shortened, translated
from ledger.errors import Refused

__all__ = ["BadInput", "Notice", "Translate", "ending", "notice", "shortened", "translated"]


class BadInput(Translatable, Refused):
    """A file, line or claim that cannot be used."""


def ending(text: str, limit: int) -> str:
    text = text.strip()
    return text if len(text) <= limit else "…" + text[1 - limit :]
