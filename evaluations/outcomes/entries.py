"""The kinds of entry about outcome streams."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from evaluations.models import Agent
from evaluations.outcomes.models import Batch, ClaimWithdrawal, Erasure, MakerClaim, Refusal, Stream
from evaluations.outcomes.streams.erasing import erase_batch_of_entry
from evaluations.outcomes.streams.store import file_of_entry
from ledger.records import Attachment, Body, Record, columns


def _stream_page(facts: Body) -> str:
    return Stream(agent=Agent(slug=facts["agent"]), name=facts["stream"]).get_absolute_url()


_OF_STREAM = columns(agent="stream__agent__slug", stream="stream__name", date="date")
_about_stream = partial(Record, pages={"stream": _stream_page})

STREAM_PUBLISHED = _about_stream(
    "stream.published",
    _("Outcome stream published"),
    _("The outcome stream %(stream)s of %(agent)s was published."),
    Stream,
    columns(agent="agent__slug", stream="name", supplier="supplier"),
)
LINES_REDACTED = _about_stream(
    "lines.redacted",
    _("Outcome texts redacted"),
    _("The texts of some lines in the stream %(stream)s of %(agent)s were erased. Their verdicts stay."),
    Erasure,
    _OF_STREAM | columns("spans"),
    texts=("reason",),
)
BATCH_PUBLISHED = _about_stream(
    "batch.published",
    _("Outcomes added"),
    _("Lines were added to the stream %(stream)s of %(agent)s: %(passed)s of %(total)s passed."),
    Batch,
    _OF_STREAM | columns("first", "total", "passed", "unreadable", "hash"),
    codes=columns("format"),
    attachment=Attachment(
        path="outcomes/{seq}.jsonl",
        route="log_batch",
        content_type="application/jsonl; charset=utf-8",
        download_label=_("Download the lines (JSON Lines)"),
        redaction_template="outcomes/batch_redaction.html",
        read=file_of_entry,
        erase=erase_batch_of_entry,
        partly_erased_by=LINES_REDACTED,
    ),
)
UPLOAD_REFUSED = _about_stream(
    "upload.refused",
    _("Outcomes refused"),
    _(
        "A file for the stream %(stream)s of %(agent)s was refused for rewriting verdicts "
        "(changed: %(changed)s; dropped: %(dropped)s)."
    ),
    Refusal,
    _OF_STREAM | columns("changed", "dropped", "line"),
)
CLAIM_RECORDED = _about_stream(
    "claim.recorded",
    _("Maker’s claim"),
    _("The maker’s claim “%(claim)s” was set against the stream %(stream)s of %(agent)s."),
    MakerClaim,
    _OF_STREAM | columns("claim"),
    texts=("quote", "source"),
)
CLAIM_WITHDRAWN = _about_stream(
    "claim.withdrawn",
    _("Claim withdrawn"),
    _("The claim about %(agent)s that was recorded in entry %(entry)s was withdrawn."),
    ClaimWithdrawal,
    _OF_STREAM | {"entry": "claim__entry"},
    texts=("reason",),
)

# The order in which waiting rows get their entries: each kind comes after the kinds that it refers to.
STREAM_EVENTS = (BATCH_PUBLISHED, UPLOAD_REFUSED, LINES_REDACTED, CLAIM_RECORDED, CLAIM_WITHDRAWN)
