"""The kinds of entry that are about the log itself."""

from django.utils.translation import gettext_lazy as _

from ledger.formats import kinds
from ledger.records import GIVEN, Record

ENTRY_REDACTED = Record(
    kinds.REDACTED,
    _("Redaction"),
    _("The body of entry %(entry)s was erased."),
    facts=dict.fromkeys(kinds.RedactedFacts.__annotations__, GIVEN),
    texts=("reason",),
    link="",
)
LOG_CONTINUED = Record(
    kinds.CONTINUED,
    _("Break in the log"),
    _("The log broke off as %(old_origin)s, and continues under a new key as %(origin)s."),
    facts=dict.fromkeys(kinds.ContinuedFacts.__annotations__, GIVEN),
    texts=("reason",),
    codes={"checkpoint": GIVEN},
    link="",
)
