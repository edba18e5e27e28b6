from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from evaluations.models import Agent
from evaluations.outcomes.readers.selection import Selection
from ledger.models import Entry
from methodology.guards import Guarded

if TYPE_CHECKING:
    # It brings numpy, which most commands never use.
    from evaluations.outcomes.report.shape import Report

MAX_NAME_LENGTH = 60
MAX_PATH_LENGTH = 200
# The fields of an upload that say how its file is read.
READING_OPTIONS = ("encoding", "date_order", *Selection._fields)


class Supplier(models.TextChoices):
    MAKER = "maker", _("self-reported")
    INDEX = "index", _("run by the index")


class Stream(Guarded):
    """An agent's record of tasks passed and failed. It is private until it has an `entry`."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="streams")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    supplier = models.CharField(max_length=8, choices=Supplier)
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    lines = models.PositiveIntegerField(default=0)
    # JSON, as bytes: PostgreSQL's own type would reorder its keys, and cannot hold a NUL.
    report = models.BinaryField(default=b"")
    # Counts erasures, so that an import can tell that its report quotes text which has since gone.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("outcome stream")
        verbose_name_plural = _("outcome streams")
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="outcomes_one_stream_a_name")]

    def __str__(self) -> str:
        return f"{self.agent.slug}/{self.name}"

    def get_absolute_url(self) -> str:
        return f"{reverse('agent_outcomes', args=[self.agent.slug])}?{urlencode({'stream': self.name})}"

    @property
    def facts(self) -> dict[str, Any]:
        return {"agent": self.agent.slug, "stream": self.name}


class Block(Guarded):
    """Some lines of one batch, compressed. A block past the stream's `lines` is of an unfinished import."""

    PUBLISHED_BY = "stream__entry"

    stream = models.ForeignKey(Stream, models.CASCADE, related_name="blocks")
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    content = models.BinaryField()

    # Only `save` and `delete` are guarded: an import adds and drops unfinished blocks of a public stream.
    objects = models.Manager()  # type: ignore[assignment, misc]

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "first"], name="outcomes_one_block_a_line")]

    def __str__(self) -> str:
        return f"lines {self.first} to {self.last}"


class Happening(Guarded):
    """A batch, refusal, redaction or claim. It gets its `entry` and `date` once the stream is public."""

    stream = models.ForeignKey(Stream, models.CASCADE)
    received = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=32)
    date = models.DateField(null=True)
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True


class Batch(Happening):
    """The lines that one file added. A stream's lines are numbered from 1."""

    first = models.PositiveIntegerField()
    total = models.PositiveIntegerField()
    passed = models.PositiveIntegerField()
    unreadable = models.PositiveIntegerField()
    hash = models.CharField(max_length=64)
    format = models.CharField(max_length=32)
    is_ledger = models.BooleanField()
    # The batches of one growing ledger share a number. A rotated file, or a run, takes the next.
    file_number = models.PositiveIntegerField()
    file_digest = models.CharField(max_length=64)
    warnings = models.JSONField(default=list)
    # The whole stream up to this batch: its headline, and its report without any text that can be redacted.
    figures = models.JSONField()
    summary = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "first"], name="outcomes_one_batch_a_line")]

    def __str__(self) -> str:
        return f"lines {self.first} to {self.last}"

    @property
    def last(self) -> int:
        return self.first + self.total - 1

    @cached_property
    def report(self) -> "Report":
        """Only the stream's latest report has its texts."""
        report: Report = orjson.loads(self.stream.report if self.is_latest else self.summary)
        return report

    @property
    def is_latest(self) -> bool:
        return self.last == self.stream.lines


class Refusal(Happening):
    """A ledger that was sent with earlier verdicts changed or dropped. `line` is the first of those."""

    changed = models.PositiveIntegerField()
    dropped = models.PositiveIntegerField()
    line = models.PositiveIntegerField()
    file_digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"refusal at line {self.line}"


class Erasure(Happening):
    """The redaction of the texts of some lines, given as pairs of the first and the last."""

    spans = models.JSONField()
    reason = models.TextField(blank=True)

    class Meta:
        verbose_name = _("redaction of lines")

    def __str__(self) -> str:
        return f"{self.stream}, from line {self.spans[0][0]}"


class MakerClaim(Happening):
    claim = models.CharField(max_length=80)
    quote = models.TextField(blank=True)
    source = models.CharField(max_length=2000, blank=True)

    class Meta:
        verbose_name = _("maker’s claim")

    def __str__(self) -> str:
        return f"{self.stream}: {self.claim}"


class ClaimWithdrawal(Happening):
    claim = models.OneToOneField(MakerClaim, models.CASCADE, related_name="withdrawal")
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.claim)


class Token(models.Model):
    """Lets a maker send files for one agent. Only its digest is kept."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+")
    label = models.CharField(max_length=200, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    issued = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(null=True)
    revoked = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"token {self.pk}"


def inbox() -> Path:
    return Path(settings.MEDIA_ROOT, "outcomes")


class Upload(models.Model):
    """A file that waits to be imported, and afterwards what became of it. The file itself is then deleted."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Being read")
        DONE = "done", _("Done")
        REFUSED = "refused", _("Refused")

    stream = models.ForeignKey(Stream, models.CASCADE, related_name="uploads")
    actor = models.CharField(max_length=32)
    received = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=200)
    stored_as = models.CharField(max_length=32, unique=True)
    digest = models.CharField(max_length=64)
    encoding = models.CharField(max_length=40)
    date_order = models.CharField(max_length=3, blank=True)
    task_field = models.CharField(max_length=MAX_PATH_LENGTH, blank=True, default="")
    passed_field = models.CharField(max_length=MAX_PATH_LENGTH, blank=True, default="")
    threshold = models.FloatField(null=True)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    progress = models.PositiveSmallIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    unreadable = models.PositiveIntegerField(default=0)
    # Notices, as JSON: the result, then the readers' warnings and the lines that they could not read.
    notices = models.BinaryField(default=b"[]")

    class Meta:
        indexes = [
            models.Index(
                fields=["stream"], condition=Q(state__in=["waiting", "running"]), name="outcomes_open_uploads"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        return inbox() / self.stored_as

    @property
    def selection(self) -> Selection:
        return Selection(self.task_field, self.passed_field, self.threshold)

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def said(self) -> list[Any]:
        said: list[Any] = orjson.loads(self.notices)
        return said


OPEN = (Upload.State.WAITING, Upload.State.RUNNING)
