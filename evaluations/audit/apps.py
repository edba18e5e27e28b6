from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AuditConfig(AppConfig):
    name = "evaluations.audit"
    verbose_name = _("Audit")

    def ready(self) -> None:
        # Connects its receiver.
        import_module("evaluations.audit.redaction")
