"""The editors' pages for finding a text and redacting it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from desk.forms import TextBox, posted, refusal_shown_on
from desk.pages import desk_page, done
from desk.rights import actor_of
from evaluations.audit.models import Redaction
from evaluations.audit.redaction import redact
from evaluations.audit.repeats import (
    MAX_REPEATS,
    Repeat,
    drafts_holding,
    entries_holding,
    passages,
    places_of,
    texts_of,
)
from evaluations.audit.verifier.facts import ReasonText
from evaluations.audit.verifier.leaves import read_body
from ledger.formats import kinds
from ledger.models import Entry
from ledger.reading import log_size
from ledger.records import attachment_of

RECENT_REDACTIONS = 50


class SearchForm(forms.Form):
    q = forms.CharField(label=gettext_lazy("An entry’s number, or words from its text"), max_length=500)


class RedactionForm(forms.Form):
    also = forms.TypedMultipleChoiceField(coerce=int, required=False)
    reason = forms.CharField(
        label=gettext_lazy("Public reason"),
        help_text=gettext_lazy("Say why the text must go, without repeating it."),
        widget=TextBox(),
    )

    def __init__(self, data: Any, repeats: list[Repeat]) -> None:
        super().__init__(data)
        self.fields["also"].choices = [(repeat.seq, repeat.seq) for repeat in repeats]  # type: ignore[attr-defined]


def redactions(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET if "q" in request.GET else None)
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    number = typed.removeprefix("#")
    if number.isdecimal() and int(number) < log_size():
        return redirect("desk_redact", int(number))
    found = entries_holding([typed] if typed else [])
    recent = Entry.objects.filter(kind=kinds.REDACTED).order_by("-seq")[:RECENT_REDACTIONS]
    return desk_page(
        request,
        "audit/redactions.html",
        _("Redactions"),
        limit=MAX_REPEATS,
        form=form,
        typed=typed,
        found=found,
        places=places_of(found),
        recent=[
            {"entry": target, "at": at, "reason": read_body(content, ReasonText).reason}
            for target, at, content in recent.values_list("redacts", "at", "body__content")
        ],
    )


def redact_entry(request: HttpRequest, seq: int) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.with_withholding(log_size()), seq=seq)
    texts = texts_of(seq)
    wanted = passages(texts)
    repeats = entries_holding(wanted, but=seq)
    form = RedactionForm(posted(request), repeats)
    if entry.redacted_by is None and form.is_valid():
        seqs = [seq, *form.cleaned_data["also"]]
        with refusal_shown_on(form):
            count = len(redact(actor=actor_of(request), seqs=seqs, reason=form.cleaned_data["reason"]))
            told = ngettext("%(count)d entry was redacted.", "%(count)d entries were redacted.", count)
            return done(request, told % {"count": count}, "desk_redact", seq)
    return desk_page(
        request,
        "audit/redact.html",
        _("Redact entry %(seq)d") % {"seq": seq},
        limit=MAX_REPEATS,
        under=Redaction,
        entry=entry,
        texts=texts,
        attachment=attachment_of(entry.kind),
        repeats=repeats,
        places=places_of(repeats),
        ticked=form["also"].value() or [],
        drafts=[f"{row._meta.verbose_name}: {row}" for row in drafts_holding(wanted)],
        form=form,
    )
