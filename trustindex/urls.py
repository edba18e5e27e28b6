from django.contrib import admin
from django.urls import include, path

from trustindex.api import api, reference
from trustindex.health import healthz

admin.autodiscover()

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", include("trustindex.staff.urls")),
    path("api/v1/docs", reference, name="api_docs"),
    path("api/v1/", api.urls),
    path("", include("evaluations.ranking.reuse.urls")),
    path("admin/", include("evaluations.audit.desk_urls")),
    path("log/", include("ledger.urls")),
    path("log/", include("evaluations.audit.document_urls")),
    path("selfcheck/", include("selfcheck.urls")),
    path("", include("methodology.urls")),
    path("", include("evaluations.audit.urls")),
    path("", include("evaluations.grading.urls")),
    path("", include("evaluations.inbox.urls")),
    path("", include("evaluations.nominations.urls")),
    path("", include("evaluations.outcomes.urls")),
    path("", include("evaluations.publishing.urls")),
    path("", include("evaluations.ranking.urls")),
    path("", include("evaluations.sheets.urls")),
    # Last, since it answers for everything else under admin/.
    path("admin/", admin.site.urls),
]
