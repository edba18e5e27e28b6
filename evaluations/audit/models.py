from django.db import models
from django.utils.translation import gettext_lazy as _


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
