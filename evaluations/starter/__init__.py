"""The two editions that ship with the site. The first is in this folder, and the second in `second/`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from evaluations.publishing.importing import Imported, import_evaluations
from evaluations.specs import EvaluationSpec
from evaluations.starter.wording import update_wording
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.writing import action
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.models import Version
from methodology.profile import describe_index
from methodology.specs import ProfileSpec, TranslationSpec, VersionSpec
from methodology.versions import published_versions

FOLDER = Path(__file__).parent
SECOND = FOLDER / "second"


@dataclass(frozen=True)
class Loaded:
    evaluations: list[Imported]
    # The index's texts that were left as an editor wrote them, such as "about (ko)".
    kept: list[str]


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def _profile(folder: Path) -> ProfileSpec:
    return ProfileSpec.checked(_read(folder / "edition.yaml")["profile"])


@action()
def load_starter_edition() -> None:
    """Loads the first edition: methodology 1.0 and ten model-labelled evaluations."""
    describe_index(actor=OPERATOR, spec=_profile(FOLDER))
    _publish(FOLDER)


@action()
def load_second_edition(*, over_own: bool = False) -> Loaded:
    """Loads methodology 2.0 and its evaluations, with their lab reports. Repeating it changes nothing.

    The front page moves to the last methodology, so a site that has one of its own needs `over_own`.
    """
    labels = list(published_versions().values_list("label", flat=True))
    if "2.0" not in labels and (own := [label for label in labels if label != "1.0"]) and not over_own:
        raise Refused(
            f"This site has published its own methodology {own[-1]}, and the front page would leave it for "
            "2.0. If you want that, run this again with --over-own."
        )
    evaluations = _publish(SECOND)
    return Loaded(evaluations, update_wording(_profile(FOLDER), _profile(SECOND)))


def _publish(folder: Path) -> list[Imported]:
    edition = _read(folder / "edition.yaml")
    version = _version(VersionSpec.checked(_read(folder / "methodology.yaml")))
    publish_version(actor=OPERATOR, version=version, change_note=edition.get("change_note", ""))
    for path in sorted(folder.glob("methodology.*.yaml")):
        translation = TranslationSpec.checked(_read(path))
        # An editor may have improved it since.
        if not version.translations.filter(language=translation.language).exists():
            publish_translation(actor=OPERATOR, version=version, spec=translation)
    paths = sorted(folder.glob("evaluations/*.yaml"))
    specs = [_evaluation(path, edition["agreement_note"]) for path in paths]
    return import_evaluations(actor=OPERATOR, specs=specs, publish=True, trust_dates=True)


def _version(spec: VersionSpec) -> Version:
    try:
        # The editions are in English, whatever the site's own language is.
        return draft_version(actor=OPERATOR, spec=spec.model_copy(update={"language": "en"}))
    except Refused:
        raise Refused(
            f"This site already has another methodology {spec.version}. "
            "If that is a draft, give it a new label at the desk, and run this again."
        ) from None


def _evaluation(path: Path, agreement_note: str) -> EvaluationSpec:
    data = {**_read(path), "agreement_note": agreement_note, "language": "en"}
    if "lab" in data:
        data["lab"] = (path.parent / data["lab"]).read_bytes()
    return EvaluationSpec.checked(data)
