from django.urls import path

from desk.rights import editor_view
from evaluations.nominations import desk, views

urlpatterns = [
    path("nominate/", views.nominate, name="nominate"),
    path("nominations/<slug:token>/", views.status, name="nomination_status"),
    path("admin/desk/nominations/<int:nomination_id>/", editor_view(desk.review), name="desk_nomination"),
    path(
        "admin/desk/nominations/<int:nomination_id>/accept/",
        editor_view(desk.accept),
        name="desk_accept_nomination",
    ),
]
