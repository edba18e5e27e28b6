"""Reading a page's query string. A bad parameter gets a 400 that names it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import urlencode

from django import forms
from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from evaluations.standings import Ranking, ranking
from evaluations.viewpoint import NOW, Viewpoint
from ledger.reading import log_size

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")

PAGE_SIZE = 50


class BadParameters(Exception):
    def __init__(self, problems: Mapping[str, str]) -> None:
        self.problems = problems


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise BadParameters({name: " ".join(map(str, errors)) for name, errors in form.errors.items()})
    return form.cleaned_data


def query_string(parameters: Mapping[str, Any]) -> str:
    """Builds a query string, with its question mark. Parameters that are not set are left out."""
    given = {name: value for name, value in parameters.items() if value not in (None, "", [])}
    return f"?{urlencode(given, doseq=True, safe=',')}" if given else ""


@dataclass(frozen=True)
class Reading:
    """Which state of the index a reader asked for. Links between the pages carry it along."""

    viewpoint: Viewpoint = NOW
    methodology: str | None = None

    @property
    def is_past(self) -> bool:
        return self.viewpoint != NOW

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {"as_of": self.viewpoint.as_of, "size": self.viewpoint.size, "methodology": self.methodology}

    @cached_property
    def query(self) -> str:
        return query_string(self.parameters)

    def ranking(self) -> Ranking:
        return ranking(self.viewpoint, self.methodology)


class ReadingForm(forms.Form):
    as_of = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": gettext_lazy("Write a real date as YYYY-MM-DD, such as 2024-05-21.")},
    )
    size = forms.IntegerField(required=False, min_value=0)
    methodology = forms.CharField(required=False)

    def clean_size(self) -> int | None:
        size: int | None = self.cleaned_data["size"]
        # The numbers at a size that the ledger has not reached could still change.
        if size is not None and size > (reached := log_size()):
            raise forms.ValidationError(_("The ledger’s size is only %(size)d.") % {"size": reached})
        return size

    def clean_methodology(self) -> str | None:
        label: str = self.cleaned_data["methodology"]
        versions = Viewpoint(size=self.cleaned_data.get("size")).versions().filter(label=label)
        if label and not versions.exists():
            raise forms.ValidationError(_("No such version of the methodology has been published."))
        return label or None

    def reading(self) -> Reading:
        asked = cleaned(self)
        return Reading(Viewpoint(asked["as_of"], asked["size"]), asked["methodology"])


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1)


def page_of(request: HttpRequest, rows: Sequence[Row] | QuerySet[Any, Row]) -> Page[Row]:
    paginator = Paginator(rows, PAGE_SIZE)
    try:
        return paginator.page(cleaned(PageForm(request.GET))["page"] or 1)
    except EmptyPage:
        problem = _("The last page is number %(last)d.") % {"last": paginator.num_pages}
        raise BadParameters({"page": problem}) from None


def reader_page(
    view: Callable[Concatenate[HttpRequest, Reading, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Hands the view its `Reading`, and answers `BadParameters` with a 400."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponse:
        try:
            return view(request, ReadingForm(request.GET).reading(), *args, **kwargs)
        except BadParameters as bad:
            return render(request, "400.html", {"problems": bad.problems.items()}, status=400)

    return page
