import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from evaluations.models import ANSWER_CHOICES, CheckContent, Evaluation
from ledger.models import Entry
from methodology.guards import Guarded
from methodology.models import Item


class Assignment(Guarded):
    """One grader's work on an evaluation. Reassigning hands it to another grader, with its drafts."""

    PUBLISHED_BY = "evaluation__entry"

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="assignments")
    grader = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="assignments")
    # Its earlier graders. They have seen its drafts, so they may never take the other assignment.
    former_graders = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # The published evaluation that the drafts started from.
    basis = models.ForeignKey(Evaluation, models.PROTECT, null=True, related_name="+")
    submitted = models.BooleanField(default=False)
    # Why an editor last sent it back, and the entry that says so.
    return_reason = models.TextField(blank=True)
    returned = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "grader"], name="one_seat_per_grader")]

    def get_absolute_url(self) -> str:
        return reverse("desk_grade", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return not self.submitted and self.evaluation.is_draft

    @property
    def ever_submitted(self) -> bool:
        return self.submitted or self.returned_id is not None


class Check(CheckContent):
    """One grader's answer to one item. Until it is submitted it may be unfinished, and is private."""

    PUBLISHED_BY = "assignment__evaluation__entry"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="checks")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    value = models.CharField(max_length=2, choices=ANSWER_CHOICES, blank=True)
    # False for an inherited answer, until the grader confirms it.
    confirmed = models.BooleanField(default=True)
    inherited_from = models.ForeignKey(Evaluation, models.PROTECT, null=True, related_name="+")
    # The answer as first submitted, while blind. Agreement is measured on these.
    first_value = models.CharField(max_length=2, choices=ANSWER_CHOICES, blank=True)
    # The entry that the text was last sealed in or inherited from, and whether it must be sealed again.
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    unsealed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "item"], name="one_check_per_item")]


class Ruling(CheckContent):
    """An editor's answer to one item of a draft. It holds until a later ruling or a changed check."""

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="rulings")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    reason = models.TextField()
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["entry"]


class Invitation(Guarded):
    """A maker's private link to a draft. Only a hash of its key is kept."""

    PUBLISHED_BY = "evaluation__entry"

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="invitations")
    key_hash = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")
    revoked = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["entry"]

    @property
    def is_open(self) -> bool:
        return self.revoked_id is None and timezone.now() < self.expires and self.evaluation.is_draft

    @property
    def closes(self) -> datetime.datetime:
        """When it expires, unless it was revoked or the draft published before that."""
        return min([self.expires, *(entry.at for entry in (self.revoked, self.evaluation.entry) if entry)])


class Reply(Guarded):
    """What a maker said of one item, or with no item, of the whole draft. The latest for each counts."""

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="replies")
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    # The draft's answer at the time, which an editor may since have changed.
    draft_value = models.CharField(max_length=2, choices=ANSWER_CHOICES, blank=True)
    text = models.TextField(blank=True)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["entry"]
        verbose_name_plural = "replies"
