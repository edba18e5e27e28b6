from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from evaluations.models import ANSWER_CHOICES, Answer, Correction, Evaluation
from ledger.models import Entry
from methodology.guards import Guarded


class Challenge(Guarded):
    """A reader's objection to a published answer. What they typed is never public, nor in the ledger."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="challenges")
    # Blank where the answer may stand, and its note or a link is at fault.
    proposed = models.CharField(_("proposed answer"), max_length=2, choices=ANSWER_CHOICES, blank=True)
    argument = models.TextField(_("argument"), blank=True)
    links = models.JSONField(default=list)
    contact = models.CharField(_("contact"), max_length=200, blank=True)
    # That of the form, for the ruling's mail. Blank for the index's own.
    language = models.CharField(max_length=10, blank=True)
    token_digest = models.CharField(max_length=64, unique=True)
    date = models.DateField(_("date"))
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        verbose_name = _("reader’s challenge")
        verbose_name_plural = _("readers’ challenges")

    def __str__(self) -> str:
        return _("Challenge %(number)d") % {"number": self.pk}

    @property
    def email(self) -> str:
        """The contact, if it is one email address and nothing else. A quoted name could carry a message."""
        try:
            validate_email(self.contact)
        except ValidationError:
            return ""
        return "" if '"' in self.contact or self.contact.endswith(("]", "@localhost")) else self.contact

    def facts(self) -> dict[str, int | str]:
        return {**self.answer.evaluation.facts(), "item": self.answer.item.key, "challenge": self.pk}


class Decision(Guarded):
    """An editor's public ruling on a challenge."""

    challenge = models.OneToOneField(Challenge, models.PROTECT, related_name="decision")
    upheld = models.BooleanField()
    # Why it was declined. An upheld one has the reason of its correction, or of the withdrawal.
    reason = models.TextField(blank=True)
    correction = models.ForeignKey(Correction, models.PROTECT, null=True, related_name="decisions")
    date = models.DateField()
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(upheld=True) | Q(correction=None), name="declined_challenge_has_no_correction"
            )
        ]

    def __str__(self) -> str:
        return f"decision on challenge {self.challenge_id}"


class RecentSender(models.Model):
    """A keyed hash of an address that sent a form. It is kept only for the rate limit."""

    digest = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"sender at {self.at}"


class StatementLink(Guarded):
    """A private link that an editor sends to the maker. Having it proves that they are the maker."""

    PUBLISHED_BY = "statements__entry"

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="statement_links")
    sent_to = models.CharField(_("sent to"), max_length=200)
    token_digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.sent_to

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.expires


class Statement(Guarded):
    """What a maker says of a published evaluation. Private until it has an `entry`."""

    link = models.ForeignKey(StatementLink, models.PROTECT, related_name="statements")
    signed = models.CharField(_("signed"), max_length=200)
    text = models.TextField(_("statement"))
    language = models.CharField(_("language"), max_length=10)
    # Shown to the maker alone.
    declined_because = models.TextField(blank=True)
    # The day on which it was published or, until then, sent.
    date = models.DateField(null=True)
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name = _("maker’s statement")
        verbose_name_plural = _("makers’ statements")
        constraints = [
            models.CheckConstraint(
                condition=Q(entry=None) | Q(date__isnull=False, declined_because=""),
                name="published_statement_is_dated_and_not_declined",
            )
        ]


class InheritanceReview(models.Model):
    """An editor's private finding that an inherited answer holds, although its source was corrected."""

    heir = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    correction = models.ForeignKey(Correction, models.PROTECT, related_name="+")
    editor = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["heir", "correction"], name="heir_reviewed_once")]

    def __str__(self) -> str:
        return f"answer {self.heir_id} stands"
