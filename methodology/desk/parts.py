"""A draft's axes, items and questions: one small page each, however long the draft."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.fingerprints import Fingerprint, FormFingerprint
from desk.forms import DeskForm, posted
from desk.pages import done, form_page, locked_when_posted
from desk.rights import actor_of
from ledger.writing import action
from methodology.desk.forms import AxisForm, ItemForm, PartForm, QuestionForm
from methodology.desk.versions import fact_of, find_draft
from methodology.drafting import Part, add_items, remove_part, save_part, siblings
from methodology.models import Axis, Item, Question, Version

KINDS: dict[str, tuple[Any, type[PartForm], object]] = {
    "axis": (Axis, AxisForm, gettext_lazy("New axis")),
    "item": (Item, ItemForm, gettext_lazy("New item")),
    "question": (Question, QuestionForm, gettext_lazy("New self-check question")),
}


def _find(version: Version, kind: str, part_id: int | None) -> Part:
    if kind not in KINDS:
        raise Http404
    model = KINDS[kind][0]
    part: Part = (
        model(version=version) if part_id is None else get_object_or_404(model, version=version, pk=part_id)
    )
    return part


@action()
def _save(request: HttpRequest, form: PartForm) -> Part:
    moved_to_end = "axis" in form.changed_data and "place" not in form.changed_data
    place = None if moved_to_end else form.cleaned_data["place"]
    part = save_part(actor=actor_of(request), part=form.instance, place=place)
    if isinstance(part, Axis):
        add_items(actor=actor_of(request), axis=part, titles=form.cleaned_data["titles"])
    return part


def _onward(then: str | None, kind: str, part: Part, following: int | None) -> str:
    if then == "another":
        query = {"axis": part.axis_id} if isinstance(part, Item) else None
        return reverse("desk_add_part", args=[part.version_id, kind], query=query)
    if then == "next" and following:
        return reverse("desk_part", args=[part.version_id, kind, following])
    return reverse("desk_version", args=[part.version_id], fragment=f"{kind}-{part.pk}")


@locked_when_posted
def edit(request: HttpRequest, version_id: int, kind: str, part_id: int | None = None) -> HttpResponse:
    version = find_draft(version_id)
    part = _find(version, kind, part_id)
    model, form_class, title = KINDS[kind]
    initial: dict[str, Any] = {"axis": request.GET.get("axis")}
    following = None
    if part_id is not None:
        title = str(part)
        initial = {"place": list(siblings(part)).index(part) + 1}
        order = list(model.objects.filter(version=version).values_list("pk", flat=True))
        following = next(iter(order[order.index(part_id) + 1 :]), None)

    def perform(form: PartForm) -> HttpResponse:
        saved = _save(request, form)
        onward = _onward(request.POST.get("then"), kind, saved, following)
        return done(request, _("Saved: %(part)s") % {"part": saved}, onward)

    form = form_class(posted(request), instance=part, initial=initial)
    context = {"version": version, "kind": kind, "part_id": part_id, "following": following}
    fingerprint = None if part_id is None else FormFingerprint(form)
    template = "methodology/desk/part.html"
    return form_page(request, form, perform, title, template, fingerprint=fingerprint, **context)


def _going_with(part: Part) -> list[Part]:
    """The part, and all that its removal takes along."""
    if isinstance(part, Axis):
        return [part, *part.item_set.all(), *Question.objects.filter(item__axis=part)]
    return [part, *Question.objects.filter(item=part)] if isinstance(part, Item) else [part]


@locked_when_posted
def remove(request: HttpRequest, version_id: int, kind: str, part_id: int) -> HttpResponse:
    version = find_draft(version_id)
    part = _find(version, kind, part_id)

    def perform(form: DeskForm) -> HttpResponse:
        remove_part(actor=actor_of(request), part=part)
        return done(request, _("Removed: %(part)s") % {"part": part}, "desk_version", version.pk)

    return form_page(
        request,
        DeskForm(posted(request)),
        perform,
        _("Remove “%(part)s”?") % {"part": part},
        "methodology/desk/delete.html",
        fingerprint=Fingerprint(map(fact_of, _going_with(part))),
        version=version,
        items=part.item_set.count() if isinstance(part, Axis) else 0,
        has_question=hasattr(part, "question") and isinstance(part, Item),
    )
