import json
from functools import cached_property
from typing import Any, NoReturn, Self

from django.conf import settings
from django.db import models
from django.db.models import Case, Exists, OuterRef, Subquery, When
from django.urls import reverse

from ledger.formats.notes import VerifierKey


class AppendOnlyError(TypeError):
    """Code tried to change the log. The database would refuse too: see `ledger.guards`."""

    def __init__(self) -> None:
        super().__init__("The ledger is append-only, and is written through ledger.writing alone.")


class AppendOnlyQuerySet(models.QuerySet[Any]):
    def update(self, **values: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class AppendOnly(models.Model):
    """Rows are inserted in bulk, and then stay as they are."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError


class EntryQuerySet(AppendOnlyQuerySet):
    def with_withholding(self, size: int) -> Self:
        """Adds `is_sealed`, as of that size of the log, and `redacted_by`, the redacting entry's number."""
        opening = Entry.objects.filter(opens=OuterRef("seal"), seq__lt=size)
        return self.annotate(
            is_sealed=Case(When(seal="", then=False), default=~Exists(opening)),
            redacted_by=Subquery(Entry.objects.filter(redacts=OuterRef("seq")).values("seq")),
        )


class Entry(AppendOnly):
    """One leaf of the log, with its part of the tree. The other columns only index it."""

    seq = models.BigIntegerField(primary_key=True)
    leaf = models.BinaryField()
    # The hashes of the subtrees that end with this leaf, joined, from its own hash upwards.
    hashes = models.BinaryField()
    kind = models.CharField(max_length=64)
    at = models.DateTimeField()
    # The body is withheld until some entry `opens` its `seal`.
    seal = models.CharField(max_length=64, blank=True)
    opens = models.CharField(max_length=64, blank=True)
    redacts = models.BigIntegerField(null=True, blank=True, unique=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["kind", "seq"], name="ledger_entry_kind"),
            models.Index(fields=["seal", "seq"], name="ledger_entry_seal"),
            models.Index(fields=["opens", "seq"], name="ledger_entry_opens"),
        ]

    def __str__(self) -> str:
        return f"{self.seq} {self.kind}"

    def get_absolute_url(self) -> str:
        return reverse("ledger_entry", args=[self.seq])

    @cached_property
    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = json.loads(bytes(self.leaf))["facts"]
        return facts


class Body(AppendOnly):
    """An entry's body, sealed or not. Only a redaction deletes the row."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="body")
    content = models.BinaryField()

    objects = AppendOnlyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"body of {self.entry_id}"


class LogKey(AppendOnly):
    """The public key that signs from some size of the log on. Only a break in the log adds a second."""

    first_size = models.BigIntegerField(primary_key=True)
    verifier = models.TextField()

    objects = AppendOnlyQuerySet.as_manager()

    def __str__(self) -> str:
        return self.verifier

    @property
    def key(self) -> VerifierKey:
        return VerifierKey.parse(self.verifier)


class Handle(models.Model):
    """The permanent public name, such as `grader-3`, under which a member of staff acts."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="handle")
    name = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return self.name


class OwedScrub(models.Model):
    """Erased text may still be in the database's files. It is saved with the erasure, to outlast a crash."""

    def __str__(self) -> str:
        return f"owed scrub {self.pk}"
