"""The index's own name, language and time zone."""

import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.actors import Actor
from ledger.errors import Refused
from ledger.remembering import remembered
from ledger.writing import action
from methodology.entries import INDEX_DESCRIBED
from methodology.models import Profile
from methodology.specs import ProfileSpec


@remembered
def current_profile() -> Profile:
    """The settings in force, or unsaved defaults until an editor has described the index."""
    return Profile.objects.order_by("entry").last() or Profile()


def today() -> datetime.date:
    """The date in the index's time zone."""
    return timezone.localdate(timezone=ZoneInfo(current_profile().time_zone))


@action()
def describe_index(*, actor: Actor, spec: ProfileSpec) -> Profile:
    actor.require_editor()
    if spec.language not in dict(settings.LANGUAGES):
        raise Refused(_("The site is not available in the language “%(code)s”.") % {"code": spec.language})
    fields = spec.model_dump()
    current = current_profile()
    if "regrade_after_months" not in spec.model_fields_set:
        # A caller that is older than this field must not reset it.
        fields["regrade_after_months"] = current.regrade_after_months
    if current.pk and all(getattr(current, name) == value for name, value in fields.items()):
        return current
    return INDEX_DESCRIBED.save(actor, Profile(**fields))
