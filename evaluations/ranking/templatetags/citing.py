"""Citing a page, reading a cited or dated one, and describing the data to search engines."""

import datetime
import json
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from evaluations.models import Agent, Correction, Withdrawal
from evaluations.parameters import Reading, ReadingForm, choices_in, query_string
from evaluations.ranking.records import amendment_dates, load_amendments
from evaluations.specs import MODEL_LABELLED
from evaluations.standings import Ranking
from ledger.models import Entry
from methodology.checklist import Checklist

register = template.Library()

LATER_AMENDMENTS_SHOWN = 5


def _this_page(request: HttpRequest, **changes: Any) -> str:
    asked = {name: [value for value in values if value] for name, values in request.GET.lists()}
    return escape_uri_path(request.path) + query_string(asked | changes)


@register.simple_tag(takes_context=True)
def carried_query(context: template.Context) -> str:
    """The query string for the menu's links. A page that does not use it still passes it on."""
    if isinstance(reading := context.get("reading"), Reading):
        return reading.query
    if "request" not in context or "problems" in context:
        return ""
    asked = context["request"].GET
    return query_string({name: asked.get(name) for name in ReadingForm.base_fields} | choices_in(asked))


@register.inclusion_tag("ranking/includes/banner.html", takes_context=True)
def reading_banner(context: template.Context, agent: Agent | None = None) -> dict[str, Any]:
    """Says which earlier state the page shows, and what has been corrected since."""
    reading: Reading = context["reading"]
    banner: dict[str, Any] = {
        "reading": reading,
        "is_future": (reading.viewpoint.as_of or datetime.date.min) > timezone.localdate(),
        "present": _this_page(context["request"], page=None, **dict.fromkeys(reading.parameters)),
    }
    if reading.is_past:
        viewpoint = reading.viewpoint
        later = viewpoint.sees("evaluation") & ~viewpoint.sees()
        corrections, withdrawals = Correction.objects.filter(later), Withdrawal.objects.filter(later)
        if agent:
            corrections = corrections.filter(evaluation__agent=agent)
            withdrawals = withdrawals.filter(evaluation__agent=agent)
        banner["later_mends"] = corrections.filter(Correction.MEND).count()
        dates = amendment_dates(corrections.exclude(Correction.MEND), withdrawals)
        banner["later_count"] = dates.count()
        banner["later"] = load_amendments([seq for _date, seq in dates[:LATER_AMENDMENTS_SHOWN]])
    return banner


@register.inclusion_tag("ranking/includes/cite.html", takes_context=True)
def cite_this(context: template.Context) -> dict[str, Any]:
    page = {"index": context["index"], "title": context["page_title"]}
    if context["on_file_host"]:
        # A file cannot be pinned, and the ledger's size would change every file in each export.
        return page | {"on_file_host": True, "url": context["file_url"]}
    request: HttpRequest = context["request"]
    size = context["reading"].viewpoint.size
    entries = Entry.objects.all() if size is None else Entry.objects.filter(seq__lt=size)
    last = entries.only("at").latest("seq")
    return page | {
        "size": last.seq + 1,
        "at": last.at,
        "url": request.build_absolute_uri(_this_page(request, size=last.seq + 1)),
    }


@register.simple_tag(takes_context=True)
def dataset_markup(context: template.Context, ranking: Ranking, checklist: Checklist) -> SafeString:
    """The ranking as a schema.org Dataset."""
    absolute, index, query = (
        context["request"].build_absolute_uri,
        context["index"],
        context["reading"].state_query,
    )
    standings = ranking.ranked + ranking.unranked
    dates = [standing.date for standing in standings]
    downloads = [absolute(reverse(name)) + query for name in ("scores_csv", "answers_csv")]
    techniques = {
        "tried in the lab": any(each.has_trials for each in ranking.ranked),
        MODEL_LABELLED: any(each.model_labelled for each in standings),
    }
    dataset = {
        "@context": "https://schema.org",
        "@type": "Dataset",
        "name": index.name,
        "description": context["page_description"],
        "url": absolute(reverse("home")) + query,
        "inLanguage": get_language(),
        "version": checklist.version.label,
        "license": index.data_licence,
        "isAccessibleForFree": True,
        "creator": {"@type": "Organization", "name": index.name, "url": absolute(reverse("about"))},
        "temporalCoverage": f"{min(dates)}/{max(dates)}",
        "measurementTechnique": "; ".join(name for name, used in techniques.items() if used),
        "variableMeasured": [axis.title for axis in checklist.axes.values()],
        "distribution": [
            {"@type": "DataDownload", "encodingFormat": "text/csv", "contentUrl": url} for url in downloads
        ],
    }
    # With no "<" left in it, nothing that an editor typed can close the element.
    text = json.dumps({name: value for name, value in dataset.items() if value}).replace("<", "\\u003C")
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(text))
