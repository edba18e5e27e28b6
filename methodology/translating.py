"""A version's wording as a flat list of passages, each of which can be translated."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from methodology.checklist import checklist_of
from methodology.models import Axis, Item, Question, Translation, Version
from methodology.specs import AxisWording, ItemWording, QuestionWording, TranslationSpec
from methodology.versions import published_versions

# Where a passage lies in a translation's wording: ("text",), or a section, an id and a field.
Path = tuple[str, ...]


@dataclass(frozen=True)
class Passage:
    path: Path
    label: str
    original: str


def passages_of(version: Version) -> list[list[Passage]]:
    """The version's passages in groups: its text, then each axis, item and question."""
    checklist = checklist_of(version, version.language)
    rows: list[tuple[Path, Version | Axis | Item | Question, Any]] = [((), version, ["text"])]
    for axis, items in checklist.sections:
        rows.append((("axes", axis.key), axis, AxisWording.model_fields))
        rows += [(("items", item.key), item, ItemWording.model_fields) for item in items]
    rows += [
        (("selfcheck", row.item.key), row, QuestionWording.model_fields) for row in checklist.questions()
    ]
    groups = [
        [
            Passage((*place, field.name), str(capfirst(field.verbose_name)), getattr(row, field.name))
            for field in row._meta.fields
            if field.name in names and getattr(row, field.name)
        ]
        for place, row, names in rows
    ]
    return [group for group in groups if group]


def _flattened(wording: Mapping[str, Any], place: Path = ()) -> dict[Path, str]:
    flat: dict[Path, str] = {}
    for name, value in wording.items():
        flat |= {(*place, name): value} if isinstance(value, str) else _flattened(value, (*place, name))
    return flat


def _originals(version: Version) -> dict[Path, str]:
    return {passage.path: passage.original for group in passages_of(version) for passage in group}


def wording_so_far(version: Version, language: str) -> tuple[Translation | None, dict[Path, str]]:
    """The version's translation. If it has none, an earlier version's, for the unchanged passages."""
    so_far = published_versions().filter(entry__lte=version.entry_id)
    translations = Translation.objects.filter(version__in=so_far, language=language)
    source = translations.order_by("version__entry", "entry").last()
    if source is None:
        return None, {}
    was, now = _originals(source.version), _originals(version)
    wording = _flattened(source.wording)
    return source, {
        path: text for path, text in wording.items() if path in now and was.get(path) == now[path]
    }


def translation_spec(language: str, wording: Mapping[Path, str], model_translated: bool) -> TranslationSpec:
    nested: dict[str, Any] = {"language": language, "model_translated": model_translated}
    for (*place, field), text in wording.items():
        if text:
            branch = nested
            for name in place:
                branch = branch.setdefault(name, {})
            branch[field] = text
    return TranslationSpec.checked(nested)
