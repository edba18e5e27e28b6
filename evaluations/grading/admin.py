from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from desk.navigation import EditorsAdmin
from evaluations.grading.progress import Stage, staged_evaluations
from evaluations.grading.views.review import overview
from evaluations.models import Evaluation


class StageFilter(admin.SimpleListFilter):
    title = _("stage")
    parameter_name = "stage"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Iterable[tuple[str, Any]]:
        return Stage.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(stage=self.value()) if self.value() else queryset


@admin.register(Evaluation)
class EvaluationAdmin(EditorsAdmin):
    change_list_template = "grading/evaluations.html"
    list_display = ["agent", "product_version", "version", "stage", "graders", "date"]
    list_filter = [StageFilter, "version"]
    search_fields = ["agent__name", "agent__slug", "product_version"]
    ordering = ["-pk"]
    actions = ["publish"]
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return staged_evaluations().prefetch_related("assignments__grader")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        if not object_id.isdecimal():
            raise Http404
        return overview(request, int(object_id))

    @admin.display(description=_("stage"), ordering="stage")
    def stage(self, evaluation: Any) -> str:
        return str(Stage(evaluation.stage).label)

    @admin.display(description=_("graders"))
    def graders(self, evaluation: Evaluation) -> str:
        return ", ".join(seat.grader.username for seat in evaluation.assignments.all())

    @admin.action(description=_("Preview and publish the selected drafts"), permissions=["view"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Evaluation]) -> HttpResponse:
        chosen = ",".join(map(str, sorted(queryset.values_list("pk", flat=True))))
        return redirect(reverse("desk_publish", query={"evaluations": chosen}))
