"""The pictures, and the small ranking that other sites may frame."""

from functools import partial

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.encoding import uri_to_iri
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from evaluations.parameters import Reading, reader_page
from evaluations.ranking.reuse.badges import last_withdrawal
from evaluations.ranking.reuse.pictures.agent import agent_picture
from evaluations.ranking.reuse.pictures.frame import dating_of, framed, provenance_of
from evaluations.ranking.reuse.pictures.png import png_of
from evaluations.ranking.reuse.pictures.ranking import extent_of, ranking_picture
from evaluations.ranking.rows import rows_for
from methodology.profile import current_profile

SVG = "image/svg+xml; charset=utf-8"
EMBEDDED_ROWS = 10


def _index_name() -> str:
    return current_profile().name_in(get_language())


def _address(request: HttpRequest) -> str:
    """The site's address, as one would type it."""
    return uri_to_iri(request.get_host() + reverse("home")).rstrip("/")


def _ranking_svg(request: HttpRequest, reading: Reading) -> str:
    return ranking_picture(reading.ranking(), _index_name(), _address(request)).svg()


@reader_page
def ranking_svg(request: HttpRequest, reading: Reading) -> HttpResponse:
    return HttpResponse(_ranking_svg(request, reading), SVG)


@reader_page
def ranking_png(request: HttpRequest, reading: Reading) -> HttpResponse:
    return HttpResponse(png_of(_ranking_svg(request, reading)), "image/png")


@reader_page
def agent_svg(request: HttpRequest, reading: Reading, slug: str) -> HttpResponse:
    ranking = reading.ranking()
    if standing := ranking.find(slug):
        version = rows_for([standing], ranking, reading)[0].short_version
        picture = agent_picture(standing, ranking, version, _index_name(), _address(request))
    elif withdrawal := last_withdrawal(slug, reading):
        says = _("This evaluation was withdrawn on %(date)s, and no longer counts.")
        says %= {"date": withdrawal.date.isoformat()}
        picture = framed(withdrawal.evaluation.agent.name, says, _address(request), _index_name())
    else:
        raise Http404
    return HttpResponse(picture.svg(), SVG)


@reader_page
def embedded_ranking(request: HttpRequest, reading: Reading) -> HttpResponseBase:
    """The only page that may be framed. It has no form and no script, so a frame can trick nobody."""
    ranking = reading.ranking()
    shown = ranking.ranked[:EMBEDDED_ROWS]
    context = {
        "reading": reading,
        "standings": shown,
        "extent": extent_of(len(shown), len(ranking.ranked)),
        "dating": dating_of(shown) if shown else "",
        "provenance": provenance_of(shown),
    }
    page = partial(render, template_name="reuse/embed.html", context=context)
    # Not around the whole view, whose error page may not be framed.
    return csp_replace({"frame-ancestors": ["*"]})(xframe_options_exempt(page))(request)
