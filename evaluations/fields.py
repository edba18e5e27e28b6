from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.db import models

# Few distinct scores exist, and parsing one is slow.
_parse = lru_cache(maxsize=8192)(Fraction)


class FractionField(models.Field[Fraction | None, Fraction | None]):
    """An exact score, stored as text: its denominator can outgrow any integer column."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Fraction | None:
        return None if value is None else _parse(value)

    def to_python(self, value: Fraction | str | None) -> Fraction | None:
        return None if value is None else _parse(value)

    def get_prep_value(self, value: Fraction | None) -> str | None:
        return None if value is None else str(value)
