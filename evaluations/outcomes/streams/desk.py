"""The editors' pages for streams and tokens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from evaluations.outcomes.models import OPEN, MakerClaim, Stream, Token
from evaluations.outcomes.notices import BadInput, shortened, translated
from evaluations.outcomes.streams import actions, receiving
from evaluations.outcomes.streams.forms import ClaimForm, FileForm, RedactionForm, TokenForm, UploadForm
from evaluations.outcomes.streams.lines import decode_facts, texts_of
from evaluations.outcomes.streams.redacting import find_lines, redact_lines
from evaluations.outcomes.streams.views import MAX_LISTED, stream_context, whole
from evaluations.outcomes.tasks import queue_import
from evaluations.ranking.parameters import PAGE_SIZE
from ledger.desk import View, actor_of
from ledger.errors import Refused

STREAMS, STREAM = "admin:outcomes_stream_changelist", "admin:outcomes_stream_change"


def size_checked_first(view: View) -> View:
    """The view checks CSRF itself. The middleware would take in the whole file before anything else."""

    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        try:
            receiving.refuse_too_large(
                int(length) - receiving.FORM_OVERHEAD_BYTES if length.isdecimal() else 0
            )
        except Refused as refusal:
            return render(request, "400.html", {"problems": [("file", refusal)]}, status=413)
        return view(request, **arguments)

    return checked


@contextmanager
def _refusals_to(tell: Callable[[str], object]) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        tell(translated(refusal.notice, _) if isinstance(refusal, BadInput) else str(refusal))


def _refusals_on(form: forms.Form) -> Any:
    return _refusals_to(lambda message: form.add_error(None, message))


def _page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return render(
        request, f"outcomes/{template}", {**admin.site.each_context(request), "title": title, **context}
    )


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _upload(request: HttpRequest, *, file: Any, encoding: str, **naming: Any) -> HttpResponse:
    upload = receiving.receive_upload(
        actor=actor_of(request), chunks=file.chunks(), name=file.name, encoding=encoding or "utf-8", **naming
    )
    queue_import(upload)
    return redirect(STREAM, upload.stream_id)


def streams(request: HttpRequest) -> HttpResponse:
    form = UploadForm(_posted(request), request.FILES or None)
    if form.is_valid():
        with _refusals_on(form):
            return _upload(request, **form.cleaned_data)
    rows = (
        Stream.objects.select_related("agent")
        .defer("report")
        .annotate(waiting=Count("uploads", filter=Q(uploads__state__in=OPEN)))
        .order_by("agent__name", "name")
    )
    return _page(request, "desk_streams.html", _("Outcome streams"), form=form, streams=rows)


def stream_page(request: HttpRequest, pk: int) -> HttpResponse:
    stream = get_object_or_404(Stream.objects.select_related("agent").defer("report"), pk=pk)
    uploads = list(stream.uploads.order_by("-pk")[:MAX_LISTED])
    context = {"stream": stream, "uploads": uploads, "busy": any(upload.is_open for upload in uploads)}
    if request.headers.get("HX-Request"):
        response = render(request, "outcomes/desk_uploads.html", context)
        response["HX-Refresh"] = "false" if context["busy"] else "true"
        return response
    form = FileForm(_posted(request), request.FILES or None)
    if form.is_valid():
        with _refusals_on(form):
            return _upload(request, agent=stream.agent, stream=stream.name, **form.cleaned_data)
    if batch := stream.batch_set.order_by("first").last():
        context |= stream_context(whole(batch), None)
    return _page(request, "desk_stream.html", str(stream), form=form, **context)


@require_POST
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    with _refusals_to(lambda message: messages.error(request, message)):
        actions.publish_stream(actor=actor_of(request), stream=get_object_or_404(Stream, pk=pk))
        messages.success(request, _("The stream is public. From now on, so is all that it receives."))
    return redirect(STREAM, pk)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    with _refusals_to(lambda message: messages.error(request, message)):
        actions.discard_stream(actor=actor_of(request), stream=get_object_or_404(Stream, pk=pk))
        messages.success(request, _("The stream is discarded."))
    return redirect(STREAMS)


def claims(request: HttpRequest, pk: int) -> HttpResponse:
    stream, form = get_object_or_404(Stream, pk=pk), ClaimForm(_posted(request))
    if form.is_valid():
        with _refusals_on(form):
            actions.record_claim(actor=actor_of(request), stream=stream, **form.cleaned_data)
            messages.success(request, _("The claim is recorded."))
            return redirect(STREAM, pk)
    standing = stream.makerclaim_set.filter(withdrawal=None).order_by("pk")
    return _page(request, "desk_claims.html", _("Makers’ claims"), stream=stream, form=form, claims=standing)


@require_POST
def withdraw_claim(request: HttpRequest, pk: int) -> HttpResponse:
    claim = get_object_or_404(MakerClaim, pk=pk)
    with _refusals_to(lambda message: messages.error(request, message)):
        actions.withdraw_claim(actor=actor_of(request), claim=claim, reason=request.POST.get("reason", ""))
        messages.success(request, _("The claim is withdrawn."))
    return redirect("admin:outcomes_stream_claims", claim.stream_id)


def redaction(request: HttpRequest, pk: int) -> HttpResponse:
    """Searches are posted too, to keep a secret out of addresses and logs."""
    stream, found = get_object_or_404(Stream, pk=pk), None
    form = RedactionForm(_posted(request), initial={"numbers": request.GET.get("lines")})
    if form.is_valid():
        asked = dict(form.cleaned_data)
        with _refusals_on(form):
            if "redact" in request.POST:
                count = redact_lines(actor=actor_of(request), stream=stream, **asked)
                messages.success(request, _("Lines whose texts were erased: %(count)d.") % {"count": count})
                return redirect(STREAM, pk)
            lines = find_lines(stream, numbers=asked["numbers"], containing=asked["containing"])
            shown = [
                (number, decode_facts(line).task, shortened(texts_of(line), 500))
                for number, line in islice(lines, PAGE_SIZE)
            ]
            found = {"shown": shown, "count": len(shown) + sum(1 for _line in lines)}
    return _page(request, "desk_redaction.html", _("Redact lines"), stream=stream, form=form, found=found)


def tokens(request: HttpRequest) -> HttpResponse:
    form, issued = TokenForm(_posted(request)), None
    if form.is_valid():
        issued = {
            "secret": actions.issue_token(actor=actor_of(request), **form.cleaned_data),
            **form.cleaned_data,
        }
        form = TokenForm()
    rows = Token.objects.select_related("agent").order_by("-pk")
    return _page(request, "desk_tokens.html", _("Makers’ tokens"), form=form, issued=issued, tokens=rows)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    actions.revoke_token(actor=actor_of(request), token=get_object_or_404(Token, pk=pk))
    messages.success(request, _("The token is revoked."))
    return redirect("admin:outcomes_stream_tokens")
