"""A score as a small SVG, with its date and provenance, for other sites to show."""

import re
import unicodedata

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from evaluations.models import Withdrawal
from evaluations.parameters import Reading, reader_page
from evaluations.ranking.carried import carrying_of
from evaluations.ranking.directions import without_direction_controls
from methodology.checklist import checklist_of
from methodology.profile import current_profile
from methodology.templatetags.methodology import score

PADDING = 7
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_text(text: str) -> str:
    """Drops direction controls, and replaces the characters that XML cannot hold, even when escaped."""
    return _NOT_XML.sub("\ufffd", without_direction_controls(text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in ("W", "F") or character in "MWmw@%—…":
        return 1
    return 0.34 if character in " .,:·-iIljtfr" else 0.72 if character.isupper() else 0.58


def text_width(text: str, size: float) -> int:
    """Estimates the text's width in pixels, since an SVG is drawn in the reader's own fonts."""
    return round(size * sum(map(_ems, text)))


def last_withdrawal(slug: str, reading: Reading) -> Withdrawal | None:
    return reading.viewpoint.withdrawals().filter(evaluation__agent__slug=slug).order_by("date").last()


def _badge(request: HttpRequest, label: str, value: str, note: str) -> HttpResponse:
    parts, left = [], 0
    for text, ground, ink in (
        (label, "#2b323a", "#fff"),
        (value, "#175a84", "#fff"),
        (note, "#e6eff5", "#1b1f24"),
    ):
        # The SVG fits the text to this. Verdana at 11px is as wide as most fonts are at 12.
        length = text_width(text, 12)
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
        withdrawal = last_withdrawal(slug, reading)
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
    labelled = _("partly model-labelled") if standing.has_trials else _("model-labelled")
    notes = [standing.date.isoformat(), carrying_of([standing]), labelled if standing.model_labelled else ""]
    return _badge(request, label, score(exact), " · ".join(filter(None, notes)))
