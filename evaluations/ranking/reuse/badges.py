"""A score as a small SVG, with its date and provenance, for other sites to show."""

import re
import unicodedata

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from evaluations.parameters import Reading, reader_page
from methodology.checklist import checklist_of
from methodology.profile import current_profile
from methodology.templatetags.methodology import score

PADDING = 7
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_text(text: str) -> str:
    """Replaces the control characters that XML cannot hold, even when they are escaped."""
    return _NOT_XML.sub("\ufffd", text)


def _width(text: str) -> int:
    """Estimates the text's width at 11px. The SVG fits the text to it, whatever the reader's fonts."""
    narrow, wide = " .,:·-il1jtfr", ("W", "F")
    return round(
        sum(11 if unicodedata.east_asian_width(c) in wide else 4.2 if c in narrow else 6.7 for c in text)
    )


def _badge(request: HttpRequest, label: str, value: str, note: str) -> HttpResponse:
    parts, left = [], 0
    for text, ground, ink in (
        (label, "#2b323a", "#fff"),
        (value, "#175a84", "#fff"),
        (note, "#e6eff5", "#1b1f24"),
    ):
        length = _width(text)
        width = length + 2 * PADDING
        parts.append(
            {
                "text": xml_text(text),
                "left": left,
                "width": width,
                "length": length,
                "ground": ground,
                "ink": ink,
            }
        )
        left += width
    context = {"parts": parts, "width": left, "title": xml_text(f"{label}: {value} ({note})")}
    return render(request, "reuse/badge.svg", context, content_type="image/svg+xml; charset=utf-8")


@reader_page
def badge(request: HttpRequest, reading: Reading, slug: str, axis: str | None = None) -> HttpResponse:
    standing = reading.ranking().find(slug)
    if standing is None:
        # A badge that was pasted somewhere must not go on showing a score, nor break.
        withdrawal = (
            reading.viewpoint.withdrawals().filter(evaluation__agent__slug=slug).order_by("date").last()
        )
        if withdrawal is None:
            raise Http404
        return _badge(request, withdrawal.evaluation.agent.name, _("withdrawn"), withdrawal.date.isoformat())
    if axis is None:
        subject, exact = current_profile().name, standing.overall
    elif axis in standing.result.axes:
        subject, exact = checklist_of(standing.version).axes[axis].title, standing.result.axes[axis].score
    else:
        raise Http404
    label = " · ".join(Truncator(text).chars(40) for text in (standing.name, subject))
    labelled = _("partly model-labelled") if standing.has_report else _("model-labelled")
    note = " · ".join([standing.date.isoformat(), *([labelled] if standing.model_labelled else [])])
    return _badge(request, label, score(exact), note)
