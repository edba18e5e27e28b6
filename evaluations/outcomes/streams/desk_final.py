"""The editors' steps on a stream that cannot be undone. Each shows first what it will act on."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import DeskForm, posted, refusal_shown_on
from desk.pages import desk_page, done, form_page, locked_when_posted
from desk.rights import actor_of
from evaluations.outcomes.models import Stream
from evaluations.outcomes.notices import shortened
from evaluations.outcomes.streams import actions
from evaluations.outcomes.streams.desk import STREAM, STREAMS
from evaluations.outcomes.streams.forms import RedactionForm
from evaluations.outcomes.streams.lines import decode_facts, spans_of, texts_of
from evaluations.outcomes.streams.redacting import find_lines, redact_lines
from evaluations.parameters import PAGE_SIZE

SAMPLE_LINES = 5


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
