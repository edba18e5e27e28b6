"""Editing a draft version. A draft is private, so none of this enters the ledger."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.actions import draft_version
from methodology.models import Axis, Item, Question, Version
from methodology.names import comparable
from methodology.specs import MAX_ITEMS, VersionSpec
from methodology.versions import published_ids, spec_of

Part = Axis | Item | Question


def _refuse_taken_label(label: str, own_id: int = 0) -> None:
    if Version.objects.filter(label=label).exclude(pk=own_id).exists():
        raise Refused(_("There is already a version %(label)s.") % {"label": label})


@action()
def save_draft(*, actor: Actor, version: Version) -> Version:
    actor.require_editor()
    _refuse_taken_label(version.label, version.pk or 0)
    version.save()
    return version


@action()
def copy_version(*, actor: Actor, source: Version, label: str) -> Version:
    actor.require_editor()
    _refuse_taken_label(label)
    return draft_version(
        actor=actor, spec=VersionSpec.checked({**spec_of(source).model_dump(), "version": label})
    )


@action()
def delete_draft(*, actor: Actor, version: Version) -> None:
    actor.require_editor()
    version.delete()


def published_titles(model: type[Axis] | type[Item]) -> list[tuple[str, str]]:
    """Each id that was ever published, with each title that it has had, the latest last."""
    published = model.objects.filter(version__entry__isnull=False).order_by("version__entry")
    return list(published.values_list("key", "title"))


def _give_ids(parts: Sequence[Axis] | Sequence[Item]) -> None:
    """Gives an id to each part that has none. A part with a published id keeps it."""
    model = type(parts[0])
    earlier = published_ids(model)
    taken = set(
        model.objects.filter(version=parts[0].version).exclude(pk=parts[0].pk).values_list("key", flat=True)
    )
    for part in parts:
        stored = model.objects.filter(pk=part.pk).values_list("key", flat=True).first() if part.pk else None
        if stored in earlier.used:
            part.key = stored or part.key
        elif not part.key:
            part.key = earlier.id_for(part.title, taken)
        elif part.key in taken | earlier.used and part.key != earlier.id_for(part.title, taken):
            raise Refused(_("The id %(id)s is taken. Leave it empty to have one made.") % {"id": part.key})
        taken.add(part.key)


def siblings(part: Part) -> QuerySet[Axis] | QuerySet[Item] | QuerySet[Question]:
    if isinstance(part, Item):
        return part.axis.item_set.all()
    return part.version.axis_set.all() if isinstance(part, Axis) else part.version.question_set.all()


def _refuse_too_many(version: Version, more: int) -> None:
    if version.item_set.count() + more > MAX_ITEMS:
        raise Refused(_("A methodology may have at most %(count)d items.") % {"count": MAX_ITEMS})


@action()
def save_part(*, actor: Actor, part: Part, place: int | None = None) -> Part:
    """Saves an axis, item or question. `place` counts from 1 among its siblings, and is by default last."""
    actor.require_editor()
    if isinstance(part, Item):
        _refuse_too_many(part.version, part.pk is None)
        _give_ids([part])
    elif isinstance(part, Axis):
        _give_ids([part])
    part.save()
    order: list[Any] = list(siblings(part).exclude(pk=part.pk))
    order.insert(len(order) if place is None else place - 1, part)
    for position, each in enumerate(order):
        each.position = position
    type(part).objects.bulk_update(order, ["position"])
    return part


@action()
def add_items(*, actor: Actor, axis: Axis, titles: Sequence[str]) -> None:
    """Adds an item for each title. Titles that the axis has are skipped, so a double click adds nothing."""
    actor.require_editor()
    existing = list(axis.item_set.all())
    known = {comparable(item.title) for item in existing}
    fresh = {name: title for title in titles if (name := comparable(title)) not in known}
    _refuse_too_many(axis.version, len(fresh))
    start = existing[-1].position + 1 if existing else 0
    items = [
        Item(version=axis.version, axis=axis, title=title, position=position)
        for position, title in enumerate(fresh.values(), start)
    ]
    if items:
        _give_ids(items)
        # The first is saved alone, since a bulk insert skips the guard on published versions.
        items[0].save()
        Item.objects.bulk_create(items[1:])


@action()
def remove_part(*, actor: Actor, part: Part) -> None:
    """Deletes a part of a draft. An axis takes its items with it, and an item its question."""
    actor.require_editor()
    part.delete()
