"""Upload, preview, confirm. A preview takes the same steps as the import, so the two cannot disagree."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint, field_fact
from desk.pages import desk_page
from desk.rights import actor_of
from evaluations.page_wording import for_a_page
from evaluations.sheets.forms import UploadForm
from evaluations.sheets.reading.files import DEFAULT_ENCODING, File
from evaluations.sheets.reading.problems import MAX_PROBLEMS, Findings, Remark
from ledger.errors import Refused
from ledger.writing import action
from methodology.models import Version

HELD_SECONDS = 3600
HELD_UPLOADS = 30

Context = dict[str, Any]


def _held_uploads() -> FileBasedCache:
    """On disk, since the next step may reach another worker."""
    options = {"TIMEOUT": HELD_SECONDS, "OPTIONS": {"MAX_ENTRIES": HELD_UPLOADS}}
    return FileBasedCache(str(settings.DATA_DIR / "previews"), options)


def _translated(remarks: Iterable[Remark]) -> list[Context]:
    return [{"place": remark.place, "cause": remark.cause.worded(for_a_page)} for remark in remarks]


def matched(request: HttpRequest, names: str, choices: str) -> dict[str, str]:
    """The names that were matched on screen, each with its choice. Takes the names of the two fields."""
    pairs = zip(request.POST.getlist(names), request.POST.getlist(choices), strict=False)
    return {name: choice for name, choice in pairs if choice}


class Upload(ABC):
    """One request to an upload page."""

    template: ClassVar[str]
    form_class: ClassVar[type[UploadForm]]

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.actor = request, actor_of(request)
        self.findings = Findings()
        self.matches = matched(request, "match_name", "match_item")

    def read(self, files: list[File], options: Context) -> None:  # noqa: B027
        """Does the slow work that stores nothing, before the write lock is taken."""

    @abstractmethod
    def run(self, files: list[File], options: Context) -> Context:
        """Returns what the preview shows. Whatever it stores is rolled back, unless it is confirmed."""

    def store(self) -> None:  # noqa: B027
        """Stores what `run` has only planned, once that is confirmed."""

    @abstractmethod
    def finish(self, outcome: Context) -> HttpResponse:
        """Says what was done, and leads on."""

    def version(self, options: Context) -> Version | None:
        """Whose items an unmatched name may be matched to."""
        return None

    def facts(self, outcome: Context) -> list[Fact]:
        """What the preview shows, and so must not change before its confirmation."""
        return []

    def is_complete(self, outcome: Context) -> bool:
        """Whether the confirmation gives all that the preview asks for."""
        return True

    def respond(self, **context: Any) -> HttpResponse:
        form = self.form_class()
        if self.request.method == "POST":
            form = self.form_class(self.request.POST.copy(), self.request.FILES)
            if files := self._files(form):
                preview = self._attempt(files, form)
                if preview.get("confirmed"):
                    _held_uploads().delete(self._key(form))
                    return self.finish(preview["outcome"])
                context |= preview | self._findings(form.cleaned_data) | {"files": files}
            if form["held"].value() and "file" not in form.errors:
                form["file"].help_text = _("Leave this empty to keep what you uploaded.")
        return desk_page(self.request, self.template, form=form, **context)

    def _key(self, form: UploadForm) -> str:
        return f"{self.actor.handle}:{form['held'].data}"

    def _files(self, form: UploadForm) -> list[File]:
        """Just uploaded, or held from the last step. They are held even if another field is wrong."""
        form.is_valid()
        if "file" in form.errors or "held" in form.errors:
            return []
        store = _held_uploads()
        if uploads := [(upload.name, upload.read()) for upload in form.cleaned_data["file"]]:
            store.delete(self._key(form))
            form.data["held"] = secrets.token_hex(16)  # type: ignore[index]
            form.cleaned_data["held"] = form.data["held"]
            store.set(self._key(form), uploads)
        elif not form.cleaned_data["held"]:
            form.add_error("file", _("Choose a file."))
        elif not (uploads := store.get(self._key(form))):
            form.add_error("file", _("This upload has been imported already, or has expired. Choose a file."))
        if form.errors:
            return []
        encoding, worksheet = (
            form.cleaned_data["encoding"] or DEFAULT_ENCODING,
            form.cleaned_data["worksheet"],
        )
        return [File(name, content, encoding, worksheet) for name, content in uploads]

    def _attempt(self, files: list[File], form: UploadForm) -> Context:
        """Only what was previewed can be confirmed. If anything has changed since, it is previewed again."""
        try:
            with self.findings.collecting():
                self.read(files, form.cleaned_data)
                return self._preview_or_confirm(files, form)
        except Refused as refusal:
            return {"refusal": str(refusal)}
        return {}

    @action()
    def _preview_or_confirm(self, files: list[File], form: UploadForm) -> Context:
        outcome = self.run(files, form.cleaned_data)
        fingerprint = Fingerprint([*self._choices(files, form), *self.facts(outcome)])
        sent = self.request.POST.get("confirm")
        changed = "" if sent is None else fingerprint.changes_since(sent)
        confirmed = sent is not None and not changed and self.is_complete(outcome)
        if confirmed:
            self.store()
        transaction.set_rollback(not confirmed)
        return {"outcome": outcome, "seen": str(fingerprint), "confirmed": confirmed, "changed": changed}

    def _choices(self, files: list[File], form: UploadForm) -> list[Fact]:
        chosen = form.cleaned_data
        return [
            Fact(form["file"].label, ", ".join(file.name for file in files), chosen["held"]),
            *(field_fact(field, chosen[field.name]) for field in form if field.name not in ("file", "held")),
            *(Fact(name, item) for name, item in self.matches.items()),
        ]

    def _findings(self, options: Context) -> Context:
        names = dict.fromkeys(self.matches, ()) | self.findings.unmatched
        version = self.version(options) if names else None
        return {
            "problems": _translated(self.findings.problems[:MAX_PROBLEMS]),
            "more_problems": len(self.findings.problems) >= MAX_PROBLEMS,
            "notices": _translated(self.findings.notices),
            "matches": [
                {"name": name, "nearest": nearest, "chosen": self.matches.get(name)}
                for name, nearest in names.items()
            ],
            "items": list(version.item_set.values_list("key", "title")) if version else [],
        }
