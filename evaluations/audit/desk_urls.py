from django.urls import path

from desk.rights import editor_view
from evaluations.audit import desk

urlpatterns = [path("redact/<int:seq>/", editor_view(desk.redact_entry), name="desk_redact")]
