from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class OutcomesConfig(AppConfig):
    name = "evaluations.outcomes"
    verbose_name = _("Outcomes")

    def ready(self) -> None:
        from evaluations.outcomes.streams.announcing import announce_erasures
        from ledger.continuing import continued

        continued.connect(announce_erasures)
