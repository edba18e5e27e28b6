"""What a methodology file leaves out of the version before it, and keeping that."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from methodology.specs import AxisSpec, ItemSpec, VersionSpec

Part = VersionSpec | AxisSpec | ItemSpec

# The fields that a file may leave out, with what a warning calls them.
OPTIONAL = {
    "name": _("the name"),
    "text": _("the text"),
    "weighting": _("the weighting by item"),
    "selfcheck": _("the self-check"),
    "weight": _("the axes’ weights"),
    "question": _("the axes’ questions"),
    "yes_when": _("the criteria for Yes"),
    "not_enough": _("what is not enough"),
    "not_applicable_when": _("the N/A rules"),
    "notes": _("the items’ notes"),
    "trial": _("the trials"),
}


def _parts(spec: VersionSpec) -> Sequence[Part]:
    return [spec, *spec.axes, *(item for axis in spec.axes for item in axis.items)]


def _used(spec: VersionSpec) -> set[str]:
    """The optional fields that any part of the version fills in."""
    return {
        name
        for part in _parts(spec)
        for name, field in type(part).model_fields.items()
        if name in OPTIONAL and getattr(part, name) != field.default
    }


def left_out(new: VersionSpec, old: VersionSpec) -> list[str]:
    """The fields that the old version fills in, and the new one nowhere does."""
    missing = _used(old) - _used(new)
    return [name for name in OPTIONAL if name in missing]


def keeping(new: VersionSpec, old: VersionSpec, names: Collection[str]) -> VersionSpec:
    """The new version, with the named fields as in the old one, for each axis and item that both have."""
    axes = {axis.id: axis for axis in old.axes}
    items = {item.id: item for axis in old.axes for item in axis.items}

    def kept(part: Part, before: Part | None) -> dict[str, Any]:
        return part.model_dump() | (before.model_dump(include=set(names)) if before else {})

    data = kept(new, old)
    data["axes"] = [
        kept(axis, axes.get(axis.id)) | {"items": [kept(item, items.get(item.id)) for item in axis.items]}
        for axis in new.axes
    ]
    data["selfcheck"] = [asked for asked in data["selfcheck"] if asked["item"] in new.scheme().items]
    return VersionSpec.checked(data)
