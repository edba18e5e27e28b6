from django.urls import path

from desk.rights import editor_view, grader_view
from evaluations.sheets import views

SHEET = "admin/desk/assignments/<int:assignment_id>/sheet/"

urlpatterns = [
    path("admin/desk/import/", editor_view(views.import_page), name="desk_import"),
    path(SHEET, grader_view(views.grading_sheet), name="desk_grading_sheet"),
    path(f"{SHEET}upload/", grader_view(views.grading_sheet_upload), name="desk_grading_sheet_upload"),
]
