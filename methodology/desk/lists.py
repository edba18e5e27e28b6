from typing import Any, ClassVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from ledger.desk import EditorsAdmin


class DeskList(EditorsAdmin):
    """The admin's list of a model, whose rows and "Add" button lead to desk pages, given by URL name."""

    row_page: ClassVar[str]
    add_page: ClassVar[str] = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(self.add_page) and self.has_view_permission(request)

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if object_id is None and self.has_add_permission(request):
            return redirect(self.add_page)
        if object_id is None or not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return redirect(self.row_page, row.pk)
