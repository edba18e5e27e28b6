"""What each kind of entry is called, and its sentence, from its declaration."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ledger.records import records


class Wording(NamedTuple):
    label: StrOrPromise
    sentence: StrOrPromise


WORDINGS = {kind: Wording(record.label, record.sentence) for kind, record in records().items()}
UNKNOWN = Wording(_("Other entry"), _("An entry of the kind “%(kind)s” was recorded."))
# For a correction that changes no answer.
MEND = Wording(
    _("Link or note mended"),
    _("A link or note in %(evaluation)s of %(agent)s was mended, dated %(date)s. No answer changed."),
)
