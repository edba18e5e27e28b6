"""What each kind of entry is called, and its sentence, from its declaration."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from ledger.records import records

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Wording(NamedTuple):
    label: StrOrPromise
    sentence: StrOrPromise


WORDINGS = {kind: Wording(record.label, record.sentence) for kind, record in records().items()}
UNKNOWN = Wording(_("Other entry"), _("An entry of the kind “%(kind)s” was recorded."))
