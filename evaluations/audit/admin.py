from django.contrib import admin
from django.urls import path

from desk.navigation import EditorsAdmin
from desk.rights import editor_view
from evaluations.audit import desk
from evaluations.audit.models import Redaction


@admin.register(Redaction)
class RedactionAdmin(EditorsAdmin):
    own_pages = [path("", editor_view(desk.redactions), name="audit_redaction_changelist")]
