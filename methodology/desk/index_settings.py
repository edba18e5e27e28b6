"""What the index says of itself, in each of the site's languages."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from desk.fingerprints import FormFingerprint
from desk.forms import TextBox, posted, refusal_shown_on
from desk.pages import desk_page, done, locked_when_posted, unchanged
from desk.rights import actor_of
from methodology.desk.markdown_box import MarkdownBox
from methodology.models import Profile
from methodology.profile import current_profile, describe_index
from methodology.specs import MAX_REGRADE_MONTHS, ProfileSpec, ProfileWording

# Files that the time zone database keeps for its own use.
NOT_PLACES = {"Factory", "localtime", "posixrules"}


class SettingsForm(forms.Form):
    language = forms.ChoiceField(
        label=_("The index’s own language"),
        choices=settings.LANGUAGES,
        help_text=_("Readers get it by default, and wherever wording in the other language is left empty."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name) for name in sorted(available_timezones() - NOT_PLACES)],
        widget=forms.Select({"lang": "en"}),
        help_text=_("It decides what today’s date is."),
    )
    data_licence = forms.CharField(
        label=_("Licence of the data"), required=False, max_length=200, help_text=_("Such as CC BY 4.0.")
    )
    regrade_after_months = forms.IntegerField(
        label=_("Months until an agent is out of date"),
        required=False,
        min_value=1,
        max_value=MAX_REGRADE_MONTHS,
        help_text=_("Readers see a tag on an older graded version, and the inbox asks for a new evaluation."),
    )


class WordingForm(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, max_length=200)
    introduction = forms.CharField(
        label=_("Introduction"),
        required=False,
        widget=TextBox(),
        help_text=_("What the index is, in two sentences."),
    )
    coverage = forms.CharField(label=_("What this edition covers"), required=False, widget=TextBox())
    about = forms.CharField(
        label=_("About page"),
        required=False,
        widget=MarkdownBox,
        help_text=_("In Markdown. Say who runs the index, who funds it, and any conflicts of interest."),
    )

    def __init__(self, data: Any, *, prefix: str, initial: dict[str, Any]) -> None:
        """The prefix is the wording's language."""
        super().__init__(data, prefix=prefix, initial=initial)
        for field in self.fields.values():
            field.widget.attrs["lang"] = prefix


def _wording(profile: Profile, language: str) -> dict[str, Any]:
    if profile.pk and language == profile.language:
        return {name: getattr(profile, name) for name in ProfileWording.model_fields}
    return dict(profile.translations.get(language, {}))


def _spec(form: SettingsForm, wordings: dict[str, WordingForm]) -> ProfileSpec:
    typed = {code: each.cleaned_data for code, each in wordings.items() if any(each.cleaned_data.values())}
    own = typed.pop(form.cleaned_data["language"])
    given = {name: value for name, value in form.cleaned_data.items() if value is not None}
    return ProfileSpec.checked({**given, **own, "translations": typed})


@locked_when_posted
def edit(request: HttpRequest) -> HttpResponse:
    profile, data = current_profile(), posted(request)
    form = SettingsForm(data, initial=vars(profile))
    wordings = {
        code: WordingForm(data, prefix=code, initial=_wording(profile, code))
        for code, _name in settings.LANGUAGES
    }
    fingerprint = FormFingerprint(form, *wordings.values())
    with refusal_shown_on(form):
        fingerprint.require(request.POST.get("fingerprint"))
        if form.is_valid():
            wordings[form.cleaned_data["language"]].fields["name"].required = True
            if "preview" not in request.POST and all(each.is_valid() for each in wordings.values()):
                if describe_index(actor=actor_of(request), spec=_spec(form, wordings)) == profile:
                    return unchanged(request)
                return done(request, _("The settings are saved, and recorded in the ledger."))
    own_first = sorted(settings.LANGUAGES, key=lambda language: language[0] != profile.language)
    return desk_page(
        request,
        "methodology/desk/settings.html",
        _("Index settings"),
        form=form,
        fingerprint=fingerprint,
        under=Profile,
        wordings=[(code, name, wordings[code]) for code, name in own_first],
    )
