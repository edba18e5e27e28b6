from django.contrib import admin
from django.urls import URLPattern, path

from evaluations.audit import desk
from evaluations.audit.models import Redaction
from ledger.desk import EditorsAdmin, editor_view


@admin.register(Redaction)
class RedactionAdmin(EditorsAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", editor_view(desk.redactions), name="audit_redaction_changelist")]
