"""A version's pages: start it, see it whole, edit its text, publish or delete it."""

from django.conf import settings
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint, FormFingerprint
from desk.forms import DeskForm, posted, refusal_shown_on
from desk.pages import desk_page, done, form_page, locked_when_posted
from desk.rights import actor_of
from ledger.errors import Refused
from methodology.actions import publish_version
from methodology.changes import VersionDiff, diff_versions
from methodology.checklist import checklist_of
from methodology.desk.forms import NewVersionForm, PublishForm, VersionForm
from methodology.drafting import Part, copy_version, delete_draft, save_draft
from methodology.models import Version
from methodology.profile import current_profile
from methodology.versions import published_versions, spec_of


def find_draft(version_id: int) -> Version:
    return get_object_or_404(Version, pk=version_id, entry=None)


def _since_newest(draft: Version) -> VersionDiff | None:
    newest = published_versions().last()
    return diff_versions(newest, draft) if newest else None


def start(request: HttpRequest) -> HttpResponse:
    def perform(form: NewVersionForm) -> HttpResponse:
        if form.cleaned_data["source"]:
            draft = copy_version(actor=actor_of(request), **form.cleaned_data)
        else:
            blank = Version(label=form.cleaned_data["label"], language=current_profile().language)
            draft = save_draft(actor=actor_of(request), version=blank)
        return redirect("desk_version", draft.pk)

    initial = {"source": request.GET.get("source") or published_versions().last()}
    form, title = NewVersionForm(posted(request), initial=initial), _("New methodology version")
    return form_page(request, form, perform, title, "methodology/desk/start.html", under=Version)


def overview(request: HttpRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(Version, pk=version_id)
    title = _("Methodology %(label)s") % {"label": version.label}
    if version.is_published:
        translated = set(version.translations.values_list("language", flat=True))
        others = [
            (code, name, code in translated) for code, name in settings.LANGUAGES if code != version.language
        ]
        return desk_page(
            request, "methodology/desk/published.html", title, version=version, other_languages=others
        )
    checklist, diff = checklist_of(version, version.language), _since_newest(version)
    status = {change.id: change.status for change in diff.items.changes} if diff else {}
    return desk_page(
        request,
        "methodology/desk/draft.html",
        title,
        version=version,
        sections=[
            (axis, [(item, status.get(item.key)) for item in items]) for axis, items in checklist.sections
        ],
        questions=checklist.questions(),
        item_count=len(checklist.items),
    )


@locked_when_posted
def edit_text(request: HttpRequest, version_id: int) -> HttpResponse:
    version = find_draft(version_id)
    form = VersionForm(posted(request), instance=find_draft(version_id))
    fingerprint = FormFingerprint(form)
    with refusal_shown_on(form):
        fingerprint.require(request.POST.get("fingerprint"))
        if "preview" not in request.POST and form.is_valid():
            save_draft(actor=actor_of(request), version=form.instance)
            return redirect("desk_version", version.pk)
    return desk_page(
        request,
        "methodology/desk/markdown_form.html",
        _("Text and scoring"),
        version=version,
        form=form,
        fingerprint=fingerprint,
    )


def fact_of(row: Version | Part) -> Fact:
    label = _("Text and scoring") if isinstance(row, Version) else row
    return Fact(label, _("edited"), model_to_dict(row))


def _fingerprint(draft: Version) -> Fingerprint:
    """Of the draft's content, and of the version that it is compared with."""
    parts: list[Part] = [*draft.axis_set.all(), *draft.item_set.all(), *draft.question_set.all()]
    newest = Fact(_("The newest published version"), published_versions().last())
    return Fingerprint([fact_of(draft), *map(fact_of, parts), newest])


def _require_fit_to_publish(draft: Version) -> None:
    if empty := [axis.title for axis in draft.axis_set.filter(item=None)]:
        raise Refused(_("Add items to these axes, or remove them: %(axes)s.") % {"axes": "; ".join(empty)})
    if not draft.axis_set.exists():
        raise Refused(_("Add an axis and its items first."))
    spec_of(draft)


@locked_when_posted
def publish(request: HttpRequest, version_id: int) -> HttpResponse:
    """Shows what changed, and publishes the draft only if it is still as shown."""
    version = get_object_or_404(Version, pk=version_id)
    if version.is_published:
        return redirect("desk_version", version.pk)
    try:
        _require_fit_to_publish(version)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("desk_version", version.pk)

    def perform(form: PublishForm) -> HttpResponse:
        publish_version(actor=actor_of(request), version=version, **form.cleaned_data)
        message = _("Methodology %(label)s is published.") % {"label": version.label}
        return done(request, message, "desk_version", version.pk)

    diff, shown = _since_newest(version), _fingerprint(version)
    form = PublishForm(posted(request), initial={"change_note": version.change_note})
    form.fields["change_note"].required = diff is not None
    if form.is_bound:
        with refusal_shown_on(form):
            shown.require(request.POST.get("shown", ""))
    title = _("Publish methodology %(label)s") % {"label": version.label}
    return form_page(
        request,
        form,
        perform,
        title,
        "methodology/desk/publish.html",
        version=version,
        diff=diff,
        shown=str(shown),
    )


@locked_when_posted
def delete(request: HttpRequest, version_id: int) -> HttpResponse:
    version = find_draft(version_id)

    def perform(form: DeskForm) -> HttpResponse:
        delete_draft(actor=actor_of(request), version=version)
        return done(request, _("The draft is deleted."), "admin:methodology_version_changelist")

    title = _("Delete the draft %(label)s?") % {"label": version.label}
    form, items = DeskForm(posted(request)), version.item_set.count()
    return form_page(
        request,
        form,
        perform,
        title,
        "methodology/desk/delete.html",
        fingerprint=_fingerprint(version),
        version=version,
        items=items,
    )
