from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from evaluations.models import Evaluation


class Nomination(models.Model):
    """A reader's suggestion of an agent. What they sent is never public."""

    # Emptied on acceptance. The agent has the name from then on, and a redaction finds it there.
    name = models.CharField(_("name"), max_length=200, blank=True)
    argument = models.TextField(blank=True)
    links = models.JSONField(default=list)
    contact = models.CharField(max_length=200, blank=True)
    # What the sender's lab report states. The file is not kept, so it can never be attached to a draft.
    report = models.JSONField(default=dict)
    token_digest = models.CharField(max_length=64, unique=True)
    received = models.DateTimeField(_("date"), default=timezone.now)
    # The draft that accepting it started.
    evaluation = models.ForeignKey(Evaluation, models.PROTECT, null=True, related_name="+")
    # Shown to the sender alone.
    declined_because = models.TextField(blank=True)

    class Meta:
        verbose_name = _("nomination")
        verbose_name_plural = _("nominations")
        constraints = [
            models.CheckConstraint(
                condition=Q(evaluation=None) | Q(declined_because=""), name="nomination_has_one_outcome"
            )
        ]

    def __str__(self) -> str:
        return _("Nomination %(number)d") % {"number": self.pk}

    @property
    def is_waiting(self) -> bool:
        return self.evaluation_id is None and not self.declined_because

    @property
    def agent_name(self) -> str:
        return self.evaluation.agent.name if self.evaluation else self.name
