from django.urls import path, re_path

from evaluations.outcomes.streams import views

urlpatterns = [
    path("agents/<slug>/outcomes/", views.outcomes_page, name="agent_outcomes"),
    path("agents/<slug>/outcomes/<name>.jsonl", views.download, name="stream_lines"),
    re_path(r"^log/outcomes/(?P<seq>[0-9]{1,18})\.jsonl$", views.batch_lines, name="log_batch"),
]
