"""Reading methodology versions."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.errors import Refused
from methodology.models import Axis, Item, Version
from methodology.names import Directory
from methodology.rules import EarlierIds
from methodology.specs import ItemWording, VersionSpec


def published_versions() -> QuerySet[Version]:
    """The published versions, in the order of publication."""
    return Version.objects.filter(entry__isnull=False).select_related("entry").order_by("entry")


def find_version(label: str | None = None) -> Version:
    """The published version with this label, or else the newest."""
    versions = {version.label: version for version in published_versions()}
    if not versions:
        raise Refused(_("No methodology is published yet. Publish one first."))
    if label is None:
        return list(versions.values())[-1]
    if label not in versions:
        raise Refused(
            _("Methodology %(label)s is not published. Published versions: %(labels)s.")
            % {"label": label, "labels": ", ".join(versions)}
        )
    return versions[label]


def published_ids(model: type[Axis] | type[Item]) -> EarlierIds:
    titles: dict[int, dict[str, str]] = defaultdict(dict)
    published = model.objects.filter(version__entry__isnull=False).order_by("version__entry", "pk")
    for version, key, title in published.values_list("version", "key", "title"):
        titles[version][key] = title
    return EarlierIds(titles.values())


def item_directory(version: Version) -> Directory[Item]:
    return Directory("item", ((item.key, [item.title], item) for item in version.item_set.all()))


def spec_of(version: Version) -> VersionSpec:
    """The version as plain data. Refuses a draft that is not fit to publish."""
    items = list(version.item_set.all())
    axes = [
        {
            "id": axis.key,
            "title": axis.title,
            "question": axis.question,
            "weight": axis.weight,
            "items": [
                {
                    "id": item.key,
                    **{name: getattr(item, name) for name in (*ItemWording.model_fields, "trial")},
                }
                for item in items
                if item.axis_id == axis.pk
            ],
        }
        for axis in version.axis_set.all()
    ]
    questions = [
        {"item": question.item.key, "question": question.question, "advice": question.advice}
        for question in version.question_set.select_related("item")
    ]
    own = {name: getattr(version, name) for name in ("name", "language", "weighting", "text")}
    return VersionSpec.checked({**own, "version": version.label, "axes": axes, "selfcheck": questions})
