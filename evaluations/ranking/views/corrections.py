"""Every correction and withdrawal, newest first."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from evaluations.models import Correction
from evaluations.parameters import Reading, page_of, reader_page
from evaluations.ranking.records import amendment_dates, listed_apart, load_amendments


@reader_page
def corrections(request: HttpRequest, reading: Reading) -> HttpResponse:
    viewpoint = reading.viewpoint
    page = page_of(request, amendment_dates(viewpoint.corrections(), viewpoint.withdrawals()))
    shown = load_amendments([seq for _date, seq in page])
    counts = viewpoint.corrections().aggregate(all=Count("pk"), mends=Count("pk", filter=Correction.MEND))
    context = {
        "reading": reading,
        "page": page,
        "mistake_count": counts["all"] - counts["mends"],
        "mend_count": counts["mends"],
        "withdrawal_count": page.paginator.count - counts["all"],
        **listed_apart(shown),
    }
    return render(request, "ranking/corrections.html", context)
