"""Every correction and withdrawal, newest first."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from evaluations.parameters import Reading, page_of, reader_page
from evaluations.ranking.records import amendment_dates, load_amendments


@reader_page
def corrections(request: HttpRequest, reading: Reading) -> HttpResponse:
    viewpoint = reading.viewpoint
    page = page_of(request, amendment_dates(viewpoint.corrections(), viewpoint.withdrawals()))
    shown = load_amendments([seq for _date, seq in page])
    return render(
        request, "ranking/corrections.html", {"reading": reading, "page": page, "amendments": shown}
    )
