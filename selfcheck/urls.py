from django.urls import path

from selfcheck.planner.views import planner
from selfcheck.quiz.views import selfcheck

urlpatterns = [
    path("", selfcheck, name="selfcheck"),
    path("ask/", planner, name="planner"),
]
