"""The kinds of entry about outcome streams."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from evaluations.models import Agent
from evaluations.outcomes.models import Batch, ClaimWithdrawal, Erasure, MakerClaim, Refusal, Stream
from evaluations.outcomes.streams.erasing import erase_batch_of_entry
from evaluations.outcomes.streams.store import file_of_entry
from ledger.records import Attachment, Body, Columns, Holding, Record, columns


def _stream_page(facts: Body) -> str:
    return Stream(agent=Agent(slug=facts["agent"]), name=facts["stream"]).get_absolute_url()


def _stream_event(kind: str, label: Any, sentence: Any, model: Any, facts: Columns, **more: Any) -> Record:
    facts = columns(agent="stream__agent__slug", stream="stream__name", date="date", **facts)
    actor = Holding(model, (), codes=columns("actor"))
    return Record(kind, label, sentence, model, facts, copies=[actor], pages={"stream": _stream_page}, **more)


STREAM_PUBLISHED = Record(
    "stream.published",
    _("Outcome stream published"),
    _("The outcome stream %(stream)s of %(agent)s was published."),
    Stream,
    columns(agent="agent__slug", stream="name", supplier="supplier"),
    pages={"stream": _stream_page},
)
LINES_REDACTED = _stream_event(
    "lines.redacted",
    _("Outcome texts redacted"),
    _("The texts of some lines in the stream %(stream)s of %(agent)s were erased. Their verdicts stay."),
    Erasure,
    columns("spans"),
    texts=("reason",),
)
BATCH_PUBLISHED = _stream_event(
    "batch.published",
    _("Outcomes added"),
    _("Lines were added to the stream %(stream)s of %(agent)s: %(passed)s of %(total)s passed."),
    Batch,
    columns("first", "total", "passed", "unreadable", "hash"),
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
UPLOAD_REFUSED = _stream_event(
    "upload.refused",
    _("Outcomes refused"),
    _(
        "A file for the stream %(stream)s of %(agent)s was refused for rewriting verdicts "
        "(changed: %(changed)s; dropped: %(dropped)s)."
    ),
    Refusal,
    columns("changed", "dropped", "line"),
)
CLAIM_RECORDED = _stream_event(
    "claim.recorded",
    _("Maker’s claim"),
    _("The maker’s claim “%(claim)s” was set against the stream %(stream)s of %(agent)s."),
    MakerClaim,
    columns("claim"),
    texts=("quote", "source"),
)
CLAIM_WITHDRAWN = _stream_event(
    "claim.withdrawn",
    _("Claim withdrawn"),
    _("The claim about %(agent)s that was recorded in entry %(entry)s was withdrawn."),
    ClaimWithdrawal,
    {"entry": "claim__entry"},
    texts=("reason",),
)

# The order in which waiting rows get their entries: each kind comes after the kinds that it refers to.
STREAM_EVENTS = (BATCH_PUBLISHED, UPLOAD_REFUSED, LINES_REDACTED, CLAIM_RECORDED, CLAIM_WITHDRAWN)
