"""Where graders agree, and which items divide them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from desk.pages import desk_page
from evaluations.grading.agreement import agreement_by_evaluation, agreement_by_item, edition_of
from evaluations.models import Evaluation
from methodology.versions import published_versions


def report(request: HttpRequest) -> HttpResponse:
    versions = {version.label: version for version in published_versions()}
    graded = published_versions().filter(evaluations__entry__isnull=False).last()
    version = versions.get(request.GET.get("methodology", ""), graded)
    context: dict[str, Any] = {"versions": versions, "under": Evaluation}
    if version:
        by_item, by_evaluation = agreement_by_item(version), agreement_by_evaluation(version)
        items = [(item, by_item[item.pk]) for item in version.item_set.all() if item.pk in by_item]
        evaluations = version.evaluations.select_related("agent").order_by("agent__name", "date")
        context |= {
            "edition": edition_of(version),
            "items": sorted((row for row in items if row[1].disagreed), key=lambda row: row[1].percent),
            "evaluations": [(e, by_evaluation[e.pk]) for e in evaluations if e.pk in by_evaluation],
        }
    return desk_page(request, "grading/agreement.html", _("Graders’ agreement"), **context)
