"""Drafting, publishing and translating methodology versions."""

from django.utils.translation import gettext as _

from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.entries import METHODOLOGY_PUBLISHED, METHODOLOGY_TRANSLATED
from methodology.models import Axis, Item, Question, Translation, Version
from methodology.profile import current_profile
from methodology.specs import TranslationSpec, VersionSpec
from methodology.versions import published_ids, spec_of


@action()
def draft_version(*, actor: Actor, spec: VersionSpec) -> Version:
    """Stores a private draft. The same content again changes nothing; other content needs another label."""
    actor.require_editor()
    existing = Version.objects.filter(label=spec.version).first()
    if existing:
        if spec_of(existing) != spec.model_copy(update={"language": spec.language or existing.language}):
            raise Refused(
                _("Methodology %(label)s already exists, and differs from this one. Give it a new label.")
                % {"label": spec.version}
            )
        return existing

    version = Version.objects.create(
        label=spec.version,
        language=spec.language or current_profile().language,
        **spec.model_dump(include={"name", "weighting", "text"}),
    )
    axes = Axis.objects.bulk_create(
        Axis(version=version, position=position, key=axis.id, **axis.model_dump(exclude={"id", "items"}))
        for position, axis in enumerate(spec.axes)
    )
    items = Item.objects.bulk_create(
        Item(version=version, axis=axis, position=position, key=item.id, **item.model_dump(exclude={"id"}))
        for axis, axis_spec in zip(axes, spec.axes, strict=True)
        for position, item in enumerate(axis_spec.items)
    )
    item_by_key = {item.key: item for item in items}
    Question.objects.bulk_create(
        Question(
            version=version, position=position, item=item_by_key[q.item], question=q.question, advice=q.advice
        )
        for position, q in enumerate(spec.selfcheck)
    )
    return version


@action()
def publish_version(*, actor: Actor, version: Version, change_note: str = "") -> Version:
    """Freezes a draft. Publishing it again changes nothing."""
    actor.require_editor()
    version.refresh_from_db()
    if version.is_published:
        return version
    spec = spec_of(version)
    _refuse_reused_ids(spec)
    version.change_note = change_note or version.change_note
    facts = {**spec.scheme().facts(), "trials": spec.trials() or None}
    return METHODOLOGY_PUBLISHED.save(actor, version, facts, **spec.model_dump())


def _refuse_reused_ids(spec: VersionSpec) -> None:
    earlier = published_ids(Item)
    for item in (item for axis in spec.axes for item in axis.items):
        if earlier.is_reused(item.id, item.title):
            raise Refused(
                _("The id %(id)s belonged to the retired item “%(title)s”, and is never reused.")
                % {"id": item.id, "title": earlier.retired[item.id]}
            )


@action()
def publish_translation(*, actor: Actor, version: Version, spec: TranslationSpec) -> Translation:
    """Adds or replaces a published version's wording in another language. An empty one takes it back."""
    actor.require_editor()
    if not version.is_published:
        raise Refused(_("Publish the version before its translation."))
    if spec.language == version.language:
        raise Refused(_("The version is already written in that language."))
    unknown = (spec.axes.keys() - {axis.id for axis in version.scheme.axes}) | (
        (spec.items.keys() | spec.selfcheck.keys()) - set(version.scheme.items)
    )
    if unknown:
        raise Refused(_("These ids are not in the version: %(ids)s.") % {"ids": ", ".join(sorted(unknown))})
    wording = spec.model_dump(exclude={"language", "model_translated"}, exclude_defaults=True)
    wording = {} if spec.is_empty() else wording
    current = version.translations.filter(language=spec.language).order_by("entry").last()
    if not (wording or current):
        raise Refused(_("Nothing is translated yet, so there is nothing to publish."))
    if current and (current.wording, current.model_translated) == (wording, spec.model_translated):
        return current
    translation = Translation(
        version=version, language=spec.language, model_translated=spec.model_translated, wording=wording
    )
    return METHODOLOGY_TRANSLATED.save(actor, translation)
