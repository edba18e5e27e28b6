import json
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models


class Entry(models.Model):
    """One leaf of the log. The other columns only index it."""

    seq = models.BigIntegerField(primary_key=True)
    leaf = models.BinaryField()
    kind = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField()
    # The body is withheld until some entry `opens` its `seal`.
    seal = models.CharField(max_length=64, blank=True, db_index=True)
    opens = models.CharField(max_length=64, blank=True, db_index=True)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.seq} {self.kind}"

    def get_absolute_url(self) -> str:
        from django.urls import reverse

        return reverse("ledger_entry", args=[self.seq])

    @cached_property
    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = json.loads(bytes(self.leaf))["facts"]
        return facts


class Body(models.Model):
    """An entry's prose. A redaction deletes the row."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="body")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"body of {self.entry_id}"


class Handle(models.Model):
    """The permanent public name, such as `grader-3`, under which a member of staff acts."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="handle")
    name = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return self.name
