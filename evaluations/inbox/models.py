from django.conf import settings
from django.db import models

from evaluations.models import Agent


class Unfollowed(models.Model):
    """An agent that the inbox no longer asks the editors to grade again. Readers see no difference."""

    agent = models.OneToOneField(Agent, models.CASCADE, related_name="unfollowed")

    def __str__(self) -> str:
        return f"agent {self.agent_id} is not followed"


class LastDigest(models.Model):
    """When an editor last got a digest, and the keys of all that has been in the inbox since then."""

    editor = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="last_digest")
    date = models.DateField()
    keys = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"digest of {self.date}"
