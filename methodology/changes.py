"""The diff of two stored versions, drafts included. It compares their own wording, not translations."""

from dataclasses import dataclass

from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from methodology.checklist import checklist_of
from methodology.diff import Change, Parts, PartsDiff, compare
from methodology.models import Version
from methodology.specs import AxisWording, ItemWording, QuestionWording


@dataclass(frozen=True)
class VersionDiff:
    old: Version
    new: Version
    own: Change
    axes: PartsDiff
    items: PartsDiff
    questions: PartsDiff

    def __bool__(self) -> bool:
        return bool(self.own.fields or self.axes or self.items or self.questions)


def _labelled(row: Model, *names: str) -> dict[str, str]:
    labels = {field.name: str(capfirst(field.verbose_name)) for field in row._meta.fields}
    return {labels[name]: str(getattr(row, name)) for name in names}


def _own(version: Version) -> dict[str, str]:
    overall = {_("Overall score"): version.get_weighting_display()}
    return _labelled(version, "name", "language") | overall | _labelled(version, "text")


def _parts(version: Version, axis_titles: dict[str, str]) -> tuple[Parts, Parts, Parts]:
    checklist = checklist_of(version, version.language)
    # Both sides share one title for an axis, so that retitling it does not seem to move its items.
    for key, axis in checklist.axes.items():
        axis_titles.setdefault(key, axis.title)
    return (
        {key: _labelled(axis, *AxisWording.model_fields, "weight") for key, axis in checklist.axes.items()},
        {
            key: _labelled(item, *ItemWording.model_fields, "trial") | {_("Axis"): axis_titles[item.axis.key]}
            for key, item in checklist.items.items()
        },
        {row.item.key: _labelled(row, *QuestionWording.model_fields) for row in checklist.questions()},
    )


def diff_versions(old: Version, new: Version) -> VersionDiff:
    axis_titles: dict[str, str] = {}
    after, before = _parts(new, axis_titles), _parts(old, axis_titles)
    axes, items, questions = map(compare, before, after)
    return VersionDiff(old, new, Change(new.label, _own(old), _own(new)), axes, items, questions)
