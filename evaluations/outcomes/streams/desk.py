"""The editors' pages for streams and tokens."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from desk.forms import posted, refusal_shown_on, refusal_told
from desk.once import shown_once
from desk.pages import desk_page, done
from desk.rights import View, actor_of
from evaluations.outcomes.models import OPEN, MakerClaim, Stream, Token
from evaluations.outcomes.streams import actions, receiving
from evaluations.outcomes.streams.forms import ClaimForm, FileForm, TokenForm, UploadForm
from evaluations.outcomes.streams.views import MAX_LISTED, stream_context, whole
from evaluations.outcomes.tasks import queue_import
from ledger.errors import Refused
from ledger.moved import moved_names

STREAMS, STREAM = "admin:outcomes_stream_changelist", "admin:outcomes_stream_change"

moved_names(
    __name__,
    publish="evaluations.outcomes.streams.desk_final:publish",
    discard="evaluations.outcomes.streams.desk_final:discard",
    redaction="evaluations.outcomes.streams.desk_final:redaction",
)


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


def _upload(request: HttpRequest, *, file: Any, encoding: str, **naming: Any) -> HttpResponse:
    upload = receiving.receive_upload(
        actor=actor_of(request), chunks=file.chunks(), name=file.name, encoding=encoding or "utf-8", **naming
    )
    queue_import(upload)
    return redirect(STREAM, upload.stream_id)


def streams(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_shown_on(form):
            return _upload(request, **form.cleaned_data)
    rows = (
        Stream.objects.select_related("agent")
        .defer("report")
        .annotate(waiting=Count("uploads", filter=Q(uploads__state__in=OPEN)))
        .order_by("agent__name", "name")
    )
    return desk_page(request, "outcomes/desk_streams.html", _("Outcome streams"), form=form, streams=rows)


def stream_page(request: HttpRequest, pk: int) -> HttpResponse:
    stream = get_object_or_404(Stream.objects.select_related("agent").defer("report"), pk=pk)
    uploads = list(stream.uploads.order_by("-pk")[:MAX_LISTED])
    context = {"stream": stream, "uploads": uploads, "busy": any(upload.is_open for upload in uploads)}
    if request.headers.get("HX-Request"):
        response = render(request, "outcomes/desk_uploads.html", context)
        response["HX-Refresh"] = "false" if context["busy"] else "true"
        return response
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_shown_on(form):
            return _upload(request, agent=stream.agent, stream=stream.name, **form.cleaned_data)
    if batch := stream.batch_set.order_by("first").last():
        context |= stream_context(whole(batch), None)
    return desk_page(request, "outcomes/desk_stream.html", str(stream), form=form, **context)


def claims(request: HttpRequest, pk: int) -> HttpResponse:
    stream, form = get_object_or_404(Stream, pk=pk), ClaimForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            actions.record_claim(actor=actor_of(request), stream=stream, **form.cleaned_data)
            return done(request, _("The claim is recorded."), STREAM, pk)
    standing = stream.makerclaim_set.filter(withdrawal=None).order_by("pk")
    return desk_page(
        request, "outcomes/desk_claims.html", _("Makers’ claims"), stream=stream, form=form, claims=standing
    )


@require_POST
def withdraw_claim(request: HttpRequest, pk: int) -> HttpResponse:
    claim = get_object_or_404(MakerClaim, pk=pk)
    with refusal_told(request):
        actions.withdraw_claim(actor=actor_of(request), claim=claim, reason=request.POST.get("reason", ""))
        messages.success(request, _("The claim is withdrawn."))
    return redirect("admin:outcomes_stream_claims", claim.stream_id)


def tokens(request: HttpRequest) -> HttpResponse:
    form, issued = TokenForm(posted(request)), None
    if form.is_valid():
        issued = {
            "secret": actions.issue_token(actor=actor_of(request), **form.cleaned_data),
            **form.cleaned_data,
        }
        form = TokenForm()
    rows = Token.objects.select_related("agent").order_by("-pk")
    page = desk_page(
        request,
        "outcomes/desk_tokens.html",
        _("Makers’ tokens"),
        form=form,
        issued=issued,
        tokens=rows,
        under=Stream,
    )
    return shown_once(page) if issued else page


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    actions.revoke_token(actor=actor_of(request), token=get_object_or_404(Token, pk=pk))
    return done(request, _("The token is revoked."), "admin:outcomes_stream_tokens")
