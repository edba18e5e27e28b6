"""A version's axes, items and questions, in the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Model
from django.utils.translation import get_language

from ledger.remembering import remembered
from methodology.models import Axis, Item, Question, Translation, Version


@dataclass(frozen=True)
class Checklist:
    """A version's rows, for display. Never save them: their text may be a translation."""

    version: Version
    text: str
    sections: list[tuple[Axis, list[Item]]]
    axes: dict[str, Axis]
    items: dict[str, Item]
    translation: Translation | None

    @property
    def language(self) -> str:
        """The language of its text, for the `lang` attribute."""
        return (self.translation or self.version).language

    def questions(self) -> list[Question]:
        questions = list(self.version.question_set.all())
        items = {item.pk: item for item in self.items.values()}
        wording = self.translation.wording.get("selfcheck", {}) if self.translation else {}
        for question in questions:
            question.item = items[question.item_id]
            _reword(question, wording.get(question.item.key, {}))
        return questions


def _reword(row: Model, wording: Mapping[str, str]) -> None:
    for name, text in wording.items():
        # A translation cannot add a criterion that the governing text lacks.
        if getattr(row, name):
            setattr(row, name, text)


def checklist_of(version: Version, language: str | None = None) -> Checklist:
    """The version in `language` (by default the active one) if it is translated, or else in its own."""
    return _checklist(version, language or get_language())


@remembered
def _checklist(version: Version, language: str) -> Checklist:
    translation = None
    if language != version.language:
        translation = version.translations.filter(language=language).order_by("entry").last()
    wording = translation.wording if translation else {}
    # One that was taken back or redacted has no words left.
    translation = translation if wording else None

    sections: dict[int, tuple[Axis, list[Item]]] = {}
    for axis in version.axis_set.all():
        _reword(axis, wording.get("axes", {}).get(axis.key, {}))
        sections[axis.pk] = (axis, [])
    items = {}
    for item in version.item_set.all():
        _reword(item, wording.get("items", {}).get(item.key, {}))
        item.axis, siblings = sections[item.axis_id]
        siblings.append(item)
        items[item.key] = item
    axes = {axis.key: axis for axis, _ in sections.values()}
    text = wording.get("text") or version.text
    return Checklist(version, text, list(sections.values()), axes, items, translation)
