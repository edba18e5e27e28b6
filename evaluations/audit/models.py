from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger.models import Entry


class SelfAudit(models.Model):
    """The latest comparison of the site's data with a replay of its ledger."""

    at = models.DateTimeField(_("time"))
    size = models.BigIntegerField(_("entries checked"))
    # They are public, so they say where a fault is and never quote text or a sealed answer.
    problems = models.JSONField(_("problems"), default=list)

    class Meta:
        verbose_name = _("self-audit")
        verbose_name_plural = _("self-audits")

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"


class Redaction(Entry):
    """Gives the desk's page for redactions its place in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("redaction")
        verbose_name_plural = _("redactions")


class OwedRedaction(models.Model):
    """A redaction whose entry was lost. The text is erased; a new entry is written when the log continues."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="+")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"redaction of {self.entry_id}"
