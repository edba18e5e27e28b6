"""The ledger's pages, and each entry's downloads."""

import json
from typing import Any

from django import forms
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from evaluations.audit.descriptions.breaks import breaks
from evaluations.audit.descriptions.listing import EVERYTHING, FOLDED, UNPUBLISHED, list_entries
from evaluations.audit.descriptions.sentences import describe
from evaluations.audit.descriptions.wording import WORDINGS
from evaluations.entries import EVALUATION_ABANDONED, EVALUATION_STARTED, REPORT_ATTACHED
from evaluations.publishing.entries import CORRECTION_PUBLISHED, EVALUATION_PUBLISHED
from ledger.errors import Refused
from ledger.formats import kinds
from ledger.models import Body, Entry
from ledger.reading import log_size, public_key
from ledger.records import attachment_of, records
from ledger.snapshots import Snapshot, published_checkpoint
from ledger.views import TEXT, log_resource

STARTED, PUBLISHED, ABANDONED = EVALUATION_STARTED.kind, EVALUATION_PUBLISHED.kind, EVALUATION_ABANDONED.kind
CORRECTED = CORRECTION_PUBLISHED.kind


class ListingForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Show"),
        label_suffix="",
        required=False,
        choices=[
            (FOLDED, _("Everything, with checks folded")),
            (EVERYTHING, _("Every entry")),
            (UNPUBLISHED, _("Started and never published")),
            (_("One kind of entry"), [(kind, wording.label) for kind, wording in WORDINGS.items()]),
        ],
    )
    before = forms.IntegerField(required=False, min_value=1)

    def hide_kind(self, kind: str) -> None:
        *general, (label, each) = self.fields["kind"].choices  # type: ignore[attr-defined]
        self.fields["kind"].choices = [*general, (label, [pair for pair in each if pair[0] != kind])]  # type: ignore[attr-defined]


@require_safe
@never_cache
def ledger(request: HttpRequest) -> HttpResponse:
    form = ListingForm(request.GET)
    if not form.is_valid():
        raise Http404
    size = log_size()
    before = min(form.cleaned_data["before"] or size, size)
    counted = Entry.objects.filter(
        kind__in=[STARTED, PUBLISHED, ABANDONED, kinds.REDACTED, REPORT_ATTACHED.kind]
    )
    counts = dict(counted.values_list("kind").annotate(Count("seq")))
    if REPORT_ATTACHED.kind not in counts:
        # An index that has no trials shows nothing of the lab.
        form.hide_kind(REPORT_ATTACHED.kind)
    try:
        checkpoint = published_checkpoint().decode()
    except Refused:
        checkpoint = ""
    context = {
        "form": form,
        "size": size,
        "listing": list_entries(shown=form.cleaned_data["kind"], before=before, size=size),
        "unpublished": counts.get(STARTED, 0) - counts.get(PUBLISHED, 0),
        "abandoned": counts.get(ABANDONED, 0),
        "redacted": counts.get(kinds.REDACTED, 0),
        "redaction_kind": kinds.REDACTED,
        "breaks": breaks(),
        "checkpoint": checkpoint,
        "key": public_key(),
    }
    return render(request, "audit/ledger.html", context)


@require_safe
def entry_page(request: HttpRequest, seq: int) -> HttpResponse:
    size = log_size()
    entry = get_object_or_404(Entry.objects.with_withholding(size), seq=seq)
    body, attachment = _open_body(entry), attachment_of(entry.kind)
    is_file_public = attachment and records()[entry.kind].public_files(size).filter(entry=seq).exists()
    context = {
        "entry": entry,
        "description": describe([entry])[0],
        "leaf": bytes(entry.leaf).decode(),
        "body": body and body.decode(),
        "prose": body and json.loads(body),
        "changes": entry.facts["changes"].items() if entry.kind == CORRECTED else (),
        "carried_groups": entry.facts.get("carried", ()) if entry.kind == PUBLISHED else (),
        "attachment": attachment if is_file_public else None,
        "is_file_withheld": attachment and not is_file_public,
        "is_from_lab": entry.kind == REPORT_ATTACHED.kind or bool(body and json.loads(body).get("verdict")),
        "has_next": seq + 1 < size,
        "breaks": breaks(),
    }
    return render(request, "audit/entry.html", context)


@log_resource
def leaf_file(request: HttpRequest, seq: int) -> HttpResponse:
    return _download(bytes(get_object_or_404(Entry, seq=seq).leaf), f"{seq}.leaf.json", "application/json")


@log_resource
def body_file(request: HttpRequest, seq: int) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.with_withholding(log_size()), seq=seq)
    if body := _open_body(entry):
        return _download(body, f"{seq}.body.json", "application/json")
    if entry.is_sealed and entry.redacted_by is None:
        return HttpResponse("This body is sealed until its evaluation is published.\n", TEXT, status=403)
    return HttpResponse("This body has been erased.\n", TEXT, status=410)


@log_resource
def proof_file(request: HttpRequest, seq: int) -> HttpResponse:
    snapshot = Snapshot()
    if seq >= snapshot.size:
        raise Http404("The log has not reached this entry.")
    return _download(snapshot.proof(seq).encode(), f"{seq}.tlog-proof", TEXT)


def _open_body(entry: Any) -> bytes | None:
    """The body, or None if it is sealed or erased. The entry must come from `with_withholding`."""
    body = None if entry.is_sealed else Body.objects.filter(entry=entry).first()
    return bytes(body.content) if body else None


def _download(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(content, content_type, headers=headers)
