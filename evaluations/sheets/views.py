"""The desk's pages for spreadsheets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from desk.fingerprints import Fact
from desk.navigation import Link
from desk.pages import done
from desk.rights import actor_of
from evaluations.grading.checks import assignments_of
from evaluations.grading.models import Assignment
from evaluations.models import Evaluation
from evaluations.publishing.importing import carry_out
from evaluations.sheets.forms import MethodologyForm, ScoresForm, UploadForm
from evaluations.sheets.grading_sheet import fill_from_sheet, sheet_rows
from evaluations.sheets.left_out import OPTIONAL
from evaluations.sheets.methodology_import import import_methodology
from evaluations.sheets.previewing import Context, Upload, matched
from evaluations.sheets.reading.files import File
from evaluations.sheets.scores_import import ScoreOptions, items_of, plan_scores
from evaluations.sheets.writing import csv_bytes
from evaluations.sheets.xlsx import xlsx_bytes
from evaluations.standings import ranking
from methodology.changes import diff_versions
from methodology.desk.forms import PublishForm
from methodology.models import Version
from methodology.versions import find_version, published_versions

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class MethodologyUpload(Upload):
    template = "sheets/import_methodology.html"
    form_class = MethodologyForm

    def run(self, files: list[File], options: Context) -> Context:
        chosen = {name: options[name] for name in ("label", "weighting", "publish", "keep")}
        note = PublishForm(self.request.POST, use_required_attribute=False)
        imported = import_methodology(
            actor=self.actor,
            file=files[0],
            findings=self.findings,
            change_note=note.cleaned_data["change_note"] if note.is_valid() else "",
            **chosen,
        )
        return {
            "imported": imported,
            "changes": imported.outcome != "unchanged",
            "diff": imported.follows and diff_versions(imported.follows, imported.version),
            "left_out": [OPTIONAL[name] for name in imported.left_out],
            "note": note if imported.follows and imported.outcome == "published" else None,
        }

    def is_complete(self, outcome: Context) -> bool:
        """A page that asks for a change note must get one."""
        note: PublishForm | None = outcome["note"]
        if note and note.is_valid() and "change_note" in note.data and not note.cleaned_data["change_note"]:
            note.add_error("change_note", _("Say what changed, and confirm again."))
        return not (note and note.errors)

    def finish(self, outcome: Context) -> HttpResponse:
        imported = outcome["imported"]
        if imported.translation:
            message = _("The translation of methodology %(label)s is published.")
        elif imported.version.is_published:
            message = _("Methodology %(label)s is published.")
        else:
            message = _("Methodology %(label)s is saved as a draft.")
        return done(self.request, message % {"label": imported.version.label})

    def facts(self, outcome: Context) -> list[Fact]:
        imported = outcome["imported"]
        return [
            Fact(_("Version"), imported.spec.version, imported.outcome),
            Fact(_("The newest published version"), imported.follows),
            Fact(_("Items"), len(imported.spec.scheme().items), imported.spec.model_dump_json()),
        ]


class ScoresUpload(Upload):
    template = "sheets/import_scores.html"
    form_class = ScoresForm

    def read(self, files: list[File], options: Context) -> None:
        names = ("date", "methodology", "agent", "provenance", "publish")
        self.agents = matched(self.request, "agent_name", "agent_slug")
        chosen = ScoreOptions(
            matches=self.matches, agent_matches=self.agents, **{name: options[name] for name in names}
        )
        self.plan = plan_scores(actor=self.actor, files=files, options=chosen, findings=self.findings)

    def run(self, files: list[File], options: Context) -> Context:
        self.plan = self.plan.current()
        now = ranking()
        # Releases cannot be planned, so they are stored now, and rolled back unless they are confirmed.
        results = carry_out(self.actor, self.plan) if self.plan.releases else self.plan.results
        published = {result.evaluation.version for result in results if result.outcome == "published"}
        shown = now.version if now.ranked else None
        after = shown and max({shown, *published}, key=lambda version: version.entry_id or 0)
        return {
            "results": results,
            "near_agents": [
                (name, near, self.agents.get(name)) for name, near in self.findings.near_agents.items()
            ],
            "changes": any(result.outcome != "unchanged" for result in results),
            "front_page": after if after != shown else None,
        }

    def store(self) -> None:
        if not self.plan.releases:
            carry_out(self.actor, self.plan)

    def finish(self, outcome: Context) -> HttpResponse:
        outcomes = [result.outcome for result in outcome["results"]]
        counts = {name: outcomes.count(name) for name in ("published", "drafted", "unchanged")}
        message = _("Imported. Published: %(published)d. Drafts: %(drafted)d. Unchanged: %(unchanged)d.")
        return done(self.request, message % counts)

    def facts(self, outcome: Context) -> list[Fact]:
        moves_to = outcome["front_page"]
        facts = [Fact(_("The front page’s methodology afterwards"), moves_to.label)] if moves_to else []
        for result in outcome["results"]:
            evaluation = result.evaluation
            where = {"date": evaluation.date, "label": evaluation.version.label}
            detail = (result.outcome, result.new_agent, result.result)
            facts.append(Fact(evaluation.agent, _("%(date)s, under methodology %(label)s") % where, detail))
        return facts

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

    def facts(self, outcome: Context) -> list[Fact]:
        return [
            fact
            for change in outcome["changes"]
            for fact in (
                change.old.as_fact(_("%(item)s, in your draft") % {"item": change.item.title}),
                change.new.as_fact(_("%(item)s, after the upload") % {"item": change.item.title}),
            )
        ]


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
