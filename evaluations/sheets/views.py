"""The desk's pages for spreadsheets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from desk.navigation import Link
from desk.pages import done
from desk.rights import actor_of
from evaluations.grading.checks import assignments_of
from evaluations.grading.drafting import Draft
from evaluations.grading.models import Assignment
from evaluations.models import Evaluation
from evaluations.sheets.forms import MethodologyForm, ScoresForm, UploadForm
from evaluations.sheets.grading_sheet import fill_from_sheet, sheet_rows
from evaluations.sheets.methodology_import import import_methodology
from evaluations.sheets.previewing import Context, Upload
from evaluations.sheets.reading.files import File
from evaluations.sheets.scores_import import ScoreOptions, import_scores, items_of
from evaluations.sheets.writing import csv_bytes
from evaluations.sheets.xlsx import xlsx_bytes
from evaluations.standings import ranking
from methodology.models import Version
from methodology.versions import find_version, published_versions

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class MethodologyUpload(Upload):
    template = "sheets/import_methodology.html"
    form_class = MethodologyForm

    def run(self, files: list[File], options: Context) -> Context:
        chosen = {name: options[name] for name in ("label", "weighting", "publish")}
        imported = import_methodology(actor=self.actor, file=files[0], findings=self.findings, **chosen)
        return {"imported": imported, "changes": imported.outcome != "unchanged"}

    def finish(self, outcome: Context) -> HttpResponse:
        imported = outcome["imported"]
        if imported.translation:
            message = _("The translation of methodology %(label)s is published.")
        elif imported.version.is_published:
            message = _("Methodology %(label)s is published.")
        else:
            message = _("Methodology %(label)s is saved as a draft.")
        return done(self.request, message % {"label": imported.version.label})


class ScoresUpload(Upload):
    template = "sheets/import_scores.html"
    form_class = ScoresForm

    def run(self, files: list[File], options: Context) -> Context:
        names = ("date", "methodology", "agent", "provenance", "publish")
        chosen = ScoreOptions(matches=self.matches, **{name: options[name] for name in names})
        before = ranking()
        results = import_scores(actor=self.actor, files=files, options=chosen, findings=self.findings)
        after = ranking().version
        return {
            "results": results,
            "changes": any(result.outcome != "unchanged" for result in results),
            "front_page": after if before.ranked and after != before.version else None,
        }

    def finish(self, outcome: Context) -> HttpResponse:
        outcomes = [result.outcome for result in outcome["results"]]
        counts = {name: outcomes.count(name) for name in ("published", "drafted", "unchanged")}
        message = _("Imported. Published: %(published)d. Drafts: %(drafted)d. Unchanged: %(unchanged)d.")
        return done(self.request, message % counts)

    def version(self, options: Context) -> Version | None:
        return find_version(options["methodology"] or None) if published_versions().exists() else None


class GradingUpload(Upload):
    template = "sheets/grading_upload.html"
    form_class = UploadForm

    def __init__(self, request: HttpRequest, assignment: Assignment) -> None:
        super().__init__(request)
        self.assignment = assignment

    def run(self, files: list[File], options: Context) -> Context:
        items = items_of(self.assignment.evaluation.version, self.matches)
        changes = fill_from_sheet(
            actor=self.actor, assignment=self.assignment, file=files[0], items=items, findings=self.findings
        )
        return {"changes": changes}

    def finish(self, outcome: Context) -> HttpResponse:
        message = _("Your draft is filled in from the sheet. Items changed: %(count)d.")
        return done(self.request, message % {"count": len(outcome["changes"])}, self.assignment)

    def version(self, options: Context) -> Version:
        return self.assignment.evaluation.version

    def state(self) -> object:
        return [Draft.of(check).fingerprint for check in self.assignment.checks.order_by("item")]


def import_page(request: HttpRequest) -> HttpResponse:
    """Scores need a methodology, so an empty index starts with that."""
    has_methodology = published_versions().exists()
    kind = request.GET.get("kind", "scores" if has_methodology else "methodology")
    if kind == "methodology":
        return MethodologyUpload(request).respond(title=_("Import a methodology"), under=Version)
    return ScoresUpload(request).respond(
        title=_("Import scores"), under=Evaluation, has_methodology=has_methodology
    )


def _own_assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    """Nobody else's, even for an editor: the sheet holds a blind grader's answers."""
    own = assignments_of(actor_of(request)).select_related("evaluation__agent", "evaluation__version")
    return get_object_or_404(own, pk=assignment_id)


@require_safe
def grading_sheet(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = _own_assignment(request, assignment_id)
    rows = sheet_rows(assignment)
    if request.GET.get("format") == "csv":
        extension, response = "csv", HttpResponse(csv_bytes(rows), content_type="text/csv; charset=utf-8")
    else:
        choices = {"Answer": ["Y", "N", "N/A"], "Close call": ["Y", "N"]}
        content = xlsx_bytes(rows, choices=choices, roomy=["Note", "Evidence"])
        extension, response = "xlsx", HttpResponse(content, content_type=XLSX)
    name = f"{assignment.evaluation.agent.slug}-grading-{assignment.pk}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


def grading_sheet_upload(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = _own_assignment(request, assignment_id)
    return GradingUpload(request, assignment).respond(
        title=_("Grade in a spreadsheet"),
        assignment=assignment,
        trail=[Link(assignment.evaluation, assignment.get_absolute_url())],
        closed=assignment.submitted or not assignment.evaluation.is_draft,
    )
