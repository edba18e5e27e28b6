"""The documents under `/log/`, such as `scores.json`."""

from pathlib import PurePath

from django.http import HttpRequest, HttpResponse
from django.urls import path

from evaluations.audit.documents import DOCUMENTS, encode_document
from ledger.views import log_resource, requested_snapshot


@log_resource
def document(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(encode_document(name, requested_snapshot(request).size), "application/json")


urlpatterns = [path(name, document, {"name": name}, name=f"log_{PurePath(name).stem}") for name in DOCUMENTS]
