"""The editors' pages for streams and tokens."""

from collections.abc import Callable, Iterable
from functools import wraps
from itertools import chain, islice
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from desk.fingerprints import Fact, Fingerprint
from desk.forms import DeskForm, posted, refusal_shown_on, refusal_told
from desk.once import shown_once
from desk.pages import desk_page, done, form_page, locked_when_posted
from desk.rights import View, actor_of
from evaluations.outcomes.models import OPEN, MakerClaim, Stream, Token
from evaluations.outcomes.notices import shortened
from evaluations.outcomes.streams import actions, receiving
from evaluations.outcomes.streams.forms import ClaimForm, FileForm, RedactionForm, TokenForm, UploadForm
from evaluations.outcomes.streams.lines import decode_facts, spans_of, texts_of
from evaluations.outcomes.streams.redacting import find_lines, redact_lines
from evaluations.outcomes.streams.views import MAX_LISTED, stream_context, whole
from evaluations.outcomes.tasks import queue_import
from evaluations.parameters import PAGE_SIZE
from ledger.errors import Refused

STREAMS, STREAM = "admin:outcomes_stream_changelist", "admin:outcomes_stream_change"
SAMPLE_LINES = 5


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


def _review(
    request: HttpRequest, stream: Stream, perform: Callable[[DeskForm], HttpResponse], **page: Any
) -> HttpResponse:
    """Shows what a private stream holds before a step that cannot be undone."""
    facts = [
        Fact(_("Lines"), stream.lines),
        Fact(_("Uploads"), stream.uploads.count()),
        Fact(_("Makers’ claims"), stream.makerclaim_set.filter(withdrawal=None).count()),
        Fact(_("Who supplied the data"), stream.get_supplier_display()),
    ]
    lines = find_lines(stream, numbers=f"1-{stream.lines}") if stream.lines else iter(())
    return form_page(
        request,
        DeskForm(posted(request)),
        perform,
        template="outcomes/desk_review.html",
        fingerprint=Fingerprint(facts),
        stream=stream,
        facts=facts,
        lines=_listed(islice(lines, SAMPLE_LINES)),
        is_final=True,
        **page,
    )


@locked_when_posted
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    stream = get_object_or_404(Stream, pk=pk)

    def perform(form: DeskForm) -> HttpResponse:
        actions.publish_stream(actor=actor_of(request), stream=stream)
        return done(request, _("The stream is public. From now on, so is all that it receives."), STREAM, pk)

    if stream.entry_id is not None:
        return redirect(STREAM, pk)
    lede = _(
        "This cannot be undone. Every line becomes public, with its texts, and so does all that the stream "
        "receives later."
    )
    title = _("Publish %(stream)s?") % {"stream": stream}
    return _review(request, stream, perform, title=title, lede=lede, button=_("Publish for good"))


@locked_when_posted
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    stream = get_object_or_404(Stream, pk=pk)

    def perform(form: DeskForm) -> HttpResponse:
        actions.discard_stream(actor=actor_of(request), stream=get_object_or_404(Stream, pk=pk))
        return done(request, _("The stream is discarded."), STREAMS)

    lede = _("This cannot be undone. The stream, its lines and its claims are deleted.")
    title = _("Discard %(stream)s?") % {"stream": stream}
    return _review(request, stream, perform, title=title, lede=lede, button=_("Discard for good"))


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


def _listed(lines: Iterable[tuple[int, bytes]]) -> list[tuple[int, str, str]]:
    return [(number, decode_facts(line).task, shortened(texts_of(line), 500)) for number, line in lines]


def redaction(request: HttpRequest, pk: int) -> HttpResponse:
    """Erases only the lines that were found and shown. Searches are posted, to keep a secret out of logs."""
    stream, found, fingerprint = get_object_or_404(Stream, pk=pk), None, None
    form = RedactionForm(posted(request), initial={"numbers": request.GET.get("lines")})
    if form.is_valid():
        asked = form.cleaned_data
        with refusal_shown_on(form):
            lines = find_lines(
                stream, numbers=asked["numbers"], containing=asked["containing"], in_tasks_too=True
            )
            first = list(islice(lines, PAGE_SIZE))
            numbers = [number for number, _line in chain(first, lines)]
            spans = ", ".join(f"{start}-{end}" for start, end in spans_of(numbers))
            found = {"shown": _listed(first), "count": len(numbers)}
            fingerprint = Fingerprint([Fact(_("Lines found"), len(numbers), spans)])
            if "redact" in request.POST:
                fingerprint.require(request.POST.get("fingerprint"))
                # By their numbers too, so that a line which arrives just now is not erased unseen.
                chosen = asked | {"numbers": spans or asked["numbers"]}
                count = redact_lines(actor=actor_of(request), stream=stream, in_tasks_too=True, **chosen)
                return done(
                    request, _("Lines whose texts were erased: %(count)d.") % {"count": count}, STREAM, pk
                )
    return desk_page(
        request,
        "outcomes/desk_redaction.html",
        _("Redact lines"),
        stream=stream,
        form=form,
        found=found,
        fingerprint=fingerprint,
    )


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
