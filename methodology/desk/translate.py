"""Translating a published version, a page of passages at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.fingerprints import FormFingerprint
from desk.forms import TextBox, edited_texts, posted
from desk.pages import done, form_page, locked_when_posted, unchanged
from desk.rights import actor_of
from methodology.actions import publish_translation
from methodology.translating import Passage, Path, passages_of, translation_spec, wording_so_far
from methodology.versions import published_versions

# Each has up to five passages, sent twice, and Django limits the fields of one request.
GROUPS_PER_PAGE = 60


class TranslationForm(forms.Form):
    model_translated = forms.BooleanField(label=gettext_lazy("Mark it as model-translated"), required=False)

    def __init__(
        self, data: Any, groups: Sequence[list[Passage]], wording: Mapping[Path, str], **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.groups = groups
        self.paths = {":".join(passage.path): passage.path for group in groups for passage in group}
        for passage in (passage for group in groups for passage in group):
            self.fields[":".join(passage.path)] = forms.CharField(
                label=passage.label,
                required=False,
                initial=wording.get(passage.path, ""),
                show_hidden_initial=True,
                widget=forms.TextInput
                if passage.path[-1] == "title"
                else TextBox(min(24, 2 + len(passage.original) // 80)),
            )

    def rows(self) -> list[list[tuple[Passage, forms.BoundField]]]:
        return [[(passage, self[":".join(passage.path)]) for passage in group] for group in self.groups]

    def edits(self) -> dict[Path, str]:
        """The passages that were changed on this page. Saving only these undoes nobody else's work."""
        return {self.paths[name]: text for name, text in edited_texts(self, self.paths).items()}


@locked_when_posted
def translate(request: HttpRequest, version_id: int, language: str) -> HttpResponse:
    """Merges one page's edits into the whole translation, and publishes it."""
    version = get_object_or_404(published_versions(), pk=version_id)
    if language == version.language or language not in dict(settings.LANGUAGES):
        raise Http404
    groups = passages_of(version)
    page = Paginator(groups, GROUPS_PER_PAGE).get_page(request.GET.get("page"))
    source, wording = wording_so_far(version, language)

    def perform(form: TranslationForm) -> HttpResponse:
        spec = translation_spec(language, wording | form.edits(), form.cleaned_data["model_translated"])
        onward = f"{request.path}?page={page.number + page.has_next()}"
        if publish_translation(actor=actor_of(request), version=version, spec=spec) == source:
            return unchanged(request, onward)
        if spec.is_empty():
            return done(request, _("The translation is taken back."), onward)
        return done(request, _("The translation is published."), onward)

    initial = {"model_translated": source and source.model_translated}
    form = TranslationForm(posted(request), list(page), wording, initial=initial)
    return form_page(
        request,
        form,
        perform,
        _("Translation: %(language)s") % {"language": dict(settings.LANGUAGES)[language]},
        "methodology/desk/translate.html",
        fingerprint=FormFingerprint(form),
        version=version,
        page=page,
        done=len(wording),
        total=sum(map(len, groups)),
        carried_from=source.version if source and source.version != version else None,
    )
