from django.urls import path

from methodology import views

urlpatterns = [
    path("methodology/", views.version_page, name="methodology"),
    path("methodology/<label>/", views.version_page, name="methodology_version"),
    path("methodology/<label>/changes/", views.changes_page, name="methodology_changes"),
]
