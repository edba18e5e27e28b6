"""The starter edition: methodology 1.0 and ten model-labelled evaluations."""

from pathlib import Path
from typing import Any

import yaml

from evaluations.publishing.importing import import_evaluations
from evaluations.specs import EvaluationSpec
from ledger.actors import OPERATOR
from ledger.writing import action
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.profile import describe_index
from methodology.specs import ProfileSpec, TranslationSpec, VersionSpec

FOLDER = Path(__file__).parent


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


@action()
def load_starter_edition() -> None:
    edition = _read(FOLDER / "edition.yaml")
    describe_index(actor=OPERATOR, spec=ProfileSpec.checked(edition["profile"]))
    version = draft_version(actor=OPERATOR, spec=VersionSpec.checked(_read(FOLDER / "methodology.yaml")))
    publish_version(actor=OPERATOR, version=version)
    for path in sorted(FOLDER.glob("methodology.*.yaml")):
        publish_translation(actor=OPERATOR, version=version, spec=TranslationSpec.checked(_read(path)))
    specs = [
        EvaluationSpec.checked({**_read(path), "agreement_note": edition["agreement_note"]})
        for path in sorted(FOLDER.glob("evaluations/*.yaml"))
    ]
    import_evaluations(actor=OPERATOR, specs=specs, publish=True, trust_dates=True)
