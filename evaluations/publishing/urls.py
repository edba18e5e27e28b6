from django.urls import path

from evaluations.publishing import views

urlpatterns = [
    path("challenge/<int:evaluation_id>/<item_key>/", views.challenge, name="challenge"),
    path("challenges/<slug:token>/", views.challenge_status, name="challenge_status"),
    path("statement/<slug:token>/", views.statement, name="statement"),
]
