"""Models that fail loudly when code tries to change what was published."""

from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models
from django.utils.translation import gettext as _

from ledger.errors import Refused

Row = TypeVar("Row", bound=models.Model)


def _refuse() -> NoReturn:
    raise Refused(_("Published data never changes. Publish a correction or a new version instead."))


class GuardedQuerySet(models.QuerySet[Row]):
    def refuse_if_published(self) -> None:
        assert issubclass(self.model, Guarded)
        if self.filter(**{f"{self.model.PUBLISHED_BY}__isnull": False}).exists():
            _refuse()

    def update(self, **values: Any) -> int:
        self.refuse_if_published()
        return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        self.refuse_if_published()
        return super().delete()

    def update_published(self, **values: Any) -> int:
        """Updates rows even if they are published. For an action that writes the entry for this change."""
        return super().update(**values)

    def erase(self, **blanks: Any) -> int:
        """Overwrites columns even in published rows. Only redaction may use it."""
        return self.update_published(**blanks)


class Guarded(models.Model):
    """A row that refuses `save`, `update` and `delete` once it is published."""

    # The path to the ledger entry that publishes a row.
    PUBLISHED_BY: ClassVar[str] = "entry"

    objects: ClassVar[models.Manager[Self]] = GuardedQuerySet.as_manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.model_name} {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self._refuse_if_published()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self._refuse_if_published()
        return super().delete(*args, **kwargs)

    def _refuse_if_published(self) -> None:
        if self.pk is not None:
            GuardedQuerySet(type(self)).filter(pk=self.pk).refuse_if_published()
