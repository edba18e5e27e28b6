"""What readers see of streams."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from evaluations.models import Agent
from evaluations.outcomes.claims import Claim
from evaluations.outcomes.entries import BATCH_PUBLISHED
from evaluations.outcomes.models import Batch, ClaimWithdrawal, Erasure, MakerClaim, Refusal
from evaluations.outcomes.report.overview import agent_sections, models_section
from evaluations.outcomes.report.sections import named_sections, policy_table
from evaluations.outcomes.statistics.regressions import WARM_UP
from evaluations.outcomes.streams import store
from evaluations.outcomes.streams.rates import latest_batches, prominence
from evaluations.parameters import Reading, reader_page
from evaluations.viewpoint import Viewpoint
from ledger.views import attached_file

JSON_LINES = "application/jsonl; charset=utf-8"
MAX_LISTED = 10


def stream_context(batch: Batch, viewpoint: Viewpoint | None) -> dict[str, Any]:
    """What the page shows of a stream, as far as `batch`. With no viewpoint it includes what is private."""
    report, stream = batch.report, batch.stream

    def seen(model: Any) -> Any:
        rows = model.objects.filter(stream=stream).order_by("-pk")
        return rows.filter(viewpoint.sees()) if viewpoint else rows

    withdrawals = {withdrawal.claim_id: withdrawal for withdrawal in seen(ClaimWithdrawal)}
    batches, refusals, erasures = seen(Batch).defer("summary", "warnings"), seen(Refusal), seen(Erasure)
    thresholds = report["replay"]["thresholds"] if report["replay"] else []
    return {
        "stream": stream,
        "batch": batch,
        "report": report,
        "warm_up": WARM_UP,
        "sections": named_sections(report, gettext),
        "by_agent": agent_sections(report, gettext)[:1],
        "models": models_section(report, gettext),
        "every_threshold": policy_table((("", policy) for policy in thresholds), gettext),
        "claims": [
            (claim, Claim.parse(claim.claim).judge(report), withdrawals.get(claim.pk))
            for claim in seen(MakerClaim)
        ],
        "batches": batches[:MAX_LISTED],
        "batch_count": batches.count(),
        "refusals": refusals[:MAX_LISTED],
        "refusal_count": refusals.count(),
        "erasures": erasures[:MAX_LISTED],
    }


@reader_page
def outcomes_page(request: HttpRequest, reading: Reading, slug: str) -> HttpResponse:
    agent = get_object_or_404(Agent, slug=slug)
    latest = sorted(latest_batches(reading.viewpoint, [agent.pk]), key=prominence, reverse=True)
    context = {"agent": agent, "reading": reading, "latest": latest}
    name = request.GET.get("stream")
    shown = next((batch for batch in latest if not name or batch.stream.name == name), None)
    if shown:
        context |= stream_context(whole(shown), reading.viewpoint)
    elif name:
        raise Http404
    return render(request, "outcomes/outcomes.html", context)


def whole(batch: Batch) -> Batch:
    """The batch with its stream's report, read in one query."""
    return Batch.objects.select_related("stream__agent").get(pk=batch.pk)


@never_cache
@reader_page
def download(request: HttpRequest, reading: Reading, slug: str, name: str) -> Any:
    """A stream's lines as a file. It is never cached, since a redaction must reach every copy."""
    batch = get_object_or_404(latest_batches(reading.viewpoint), stream__agent__slug=slug, stream__name=name)
    response = StreamingHttpResponse(store.as_file(batch.stream_id, 1, batch.last), JSON_LINES)
    response["Content-Disposition"] = str(content_disposition_header(True, f"{slug}-{name}.jsonl"))
    return response


def batch_lines(request: HttpRequest, seq: str) -> HttpResponseBase:
    return attached_file(request, record=BATCH_PUBLISHED, seq=seq)
