"""Importing a methodology, or a translation of one, from a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from evaluations.causes import gettext_noop as _
from evaluations.sheets.left_out import keeping, left_out
from evaluations.sheets.reading.documents import Document, read_documents
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.methodology_sheet import read_methodology_sheet
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.validating import SomeSpec, validated
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.reading import log_size
from ledger.writing import action
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.models import Version
from methodology.names import comparable
from methodology.specs import TranslationSpec, VersionSpec
from methodology.versions import find_version, published_versions, spec_of


@dataclass(frozen=True)
class ImportedVersion:
    version: Version
    spec: VersionSpec
    outcome: Literal["published", "drafted", "unchanged"]
    # The language, if the file was a translation.
    translation: str = ""
    # The newest published version before it, and the fields of that one which this one leaves out.
    follows: Version | None = None
    left_out: Sequence[str] = ()


@action()
def import_methodology(
    *,
    actor: Actor,
    file: File,
    findings: Findings,
    label: str = "",
    weighting: str = "",
    publish: bool = False,
    keep: bool = False,
    change_note: str = "",
) -> ImportedVersion:
    """Imports a methodology or a translation. `label` and `weighting` replace the file's own.

    With `keep`, what a sheet leaves out is taken from the newest published version.
    """
    actor.require_editor()
    stored = _stored_versions(first=label)
    if file.is_yaml:
        document = _only_document(file)
        if _is_translation(document.data):
            return _import_translation(actor, document, findings, label, publish)
    else:
        axes = read_methodology_sheet(file, stored, findings)
        document = Document({"axes": axes}, {(): file.place})

    given = document.data | {
        key: value for key, value in (("version", label), ("weighting", weighting)) if value
    }
    if "weighting" in given:
        given["weighting"] = comparable(str(given["weighting"]))
    spec = _checked(VersionSpec, {"version": _next_label(), **given}, document, findings)
    newest = published_versions().last()
    if keep and newest and not file.is_yaml:
        spec = keeping(spec, spec_of(newest), set(left_out(spec, spec_of(newest))) - given.keys())
    # What neither the file nor the options state is taken from a stored version that is otherwise the same.
    unstated = {"version", "weighting", "language"} - given.keys()
    content = spec.model_dump(exclude=unstated)
    spec = next((other for other in stored if other.model_dump(exclude=unstated) == content), spec)

    is_new = not Version.objects.filter(label=spec.version).exists()
    version = draft_version(actor=actor, spec=spec)
    if version.is_published or not (publish or is_new):
        return ImportedVersion(version, spec, "unchanged")
    if publish:
        version = publish_version(actor=actor, version=version, change_note=change_note)
    lost = left_out(spec, spec_of(newest)) if newest else []
    return ImportedVersion(
        version, spec, "published" if publish else "drafted", follows=newest, left_out=lost
    )


def _checked(kind: type[SomeSpec], data: Any, document: Document, findings: Findings) -> SomeSpec:
    spec = validated(kind, data, document.places, findings)
    findings.refuse_if_any()
    assert spec is not None
    return spec


def _stored_versions(first: str) -> list[VersionSpec]:
    """The stored versions: newest first, and published before drafts."""
    specs = []
    versions = sorted(
        Version.objects.order_by("-entry", "-pk"), key=lambda v: (v.label != first, not v.is_published)
    )
    for version in versions:
        try:
            specs.append(spec_of(version))
        except Refused:  # A draft that is still being written.
            continue
    return specs


def _next_label() -> str:
    labels = Version.objects.values_list("label", flat=True)
    majors = [int(number[1]) for label in labels if (number := re.fullmatch(r"v?(\d+)(\.\d+)*", label))]
    return f"{max(majors, default=0) + 1}.0"


def _only_document(file: File) -> Document:
    first, *others = read_documents(file)
    if others:
        raise unreadable(others[0].at(), _("a file can hold one methodology, and a second begins here"))
    if "checks" in first.data:
        raise unreadable(first.at("checks"), _("this is an evaluation, and not a methodology"))
    return first


def _is_translation(data: dict[str, Any]) -> bool:
    return "language" in data and "version" not in data and not isinstance(data.get("axes"), list)


def _import_translation(
    actor: Actor, document: Document, findings: Findings, label: str, publish: bool
) -> ImportedVersion:
    spec = _checked(TranslationSpec, document.data, document, findings)
    if not (label and publish):
        raise unreadable(
            document.at("language"),
            _("a translation has no draft: name its version (--label) and publish it (--publish)"),
        )
    version, size = find_version(label), log_size()
    is_new = publish_translation(actor=actor, version=version, spec=spec).entry_id >= size
    return ImportedVersion(version, spec_of(version), "published" if is_new else "unchanged", spec.language)
