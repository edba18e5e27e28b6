"""Reading a page's query string. A bad parameter gets a 400 that names it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import urlencode

from django import forms
from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase, QueryDict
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
# A reader's own choices: `w.<axis>` weights an axis, and `requires` names a must-have item.
WEIGHT, REQUIRES = "w.", "requires"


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


def choices_in(asked: QueryDict) -> dict[str, list[str]]:
    """The reader's weights and must-haves, unchecked. The pages that apply them check them."""
    named = ((name, values) for name, values in asked.lists() if name == REQUIRES or name.startswith(WEIGHT))
    return {name: [value for value in values if value] for name, values in named}


@dataclass(frozen=True)
class Reading:
    """Which state of the index a reader asked for, and their own choices. Links carry both along."""

    viewpoint: Viewpoint = NOW
    methodology: str | None = None
    choices: Mapping[str, list[str]] = field(default_factory=dict, hash=False)

    @property
    def is_past(self) -> bool:
        return self.viewpoint != NOW

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {"as_of": self.viewpoint.as_of, "size": self.viewpoint.size, "methodology": self.methodology}

    @cached_property
    def state_query(self) -> str:
        """The query string without the reader's choices."""
        return query_string(self.parameters)

    @cached_property
    def query(self) -> str:
        return query_string({**self.parameters, **self.choices})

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
    view: Callable[Concatenate[HttpRequest, Reading, Arguments], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponseBase]:
    """Hands the view its `Reading`, and answers `BadParameters` with a 400."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponseBase:
        try:
            reading = replace(ReadingForm(request.GET).reading(), choices=choices_in(request.GET))
            return view(request, reading, *args, **kwargs)
        except BadParameters as bad:
            return render(request, "400.html", {"problems": bad.problems.items()}, status=400)

    return page
