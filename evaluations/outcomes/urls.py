from django.urls import path

from evaluations.outcomes.streams import views

urlpatterns = [
    path("agents/<slug>/outcomes/", views.outcomes_page, name="agent_outcomes"),
    path("agents/<slug>/outcomes/<name>.jsonl", views.download, name="stream_lines"),
]
