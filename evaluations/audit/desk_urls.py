from django.urls import path

from evaluations.audit import desk
from ledger.desk import editor_view

urlpatterns = [path("redact/<int:seq>/", editor_view(desk.redact_entry), name="desk_redact")]
