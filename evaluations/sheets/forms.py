from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from evaluations.causes import Cause
from evaluations.page_wording import FIELD_LABELS, for_a_page
from evaluations.sheets.reading.files import DEFAULT_ENCODING, MAX_BYTES, MAX_MEGABYTES
from evaluations.spellings import read_date
from methodology.models import Version
from methodology.names import MAX_ID_LENGTH
from methodology.versions import published_versions

SHEETS = ".csv,.tsv,.txt,.xlsx"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        files: list[UploadedFile] = list(filter(None, data if isinstance(data, list) else [data]))
        if sum(file.size or 0 for file in files) > MAX_BYTES:
            raise forms.ValidationError(_("An upload may hold %(limit)d MB.") % {"limit": MAX_MEGABYTES})
        return files


class TypedDateField(forms.CharField):
    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        try:
            return read_date(typed) if typed else None
        except Cause as cause:
            raise forms.ValidationError(cause.worded(for_a_page)) from None


class UploadForm(forms.Form):
    file = FilesField(
        label=_("File"),
        required=False,
        widget=forms.FileInput({"accept": SHEETS}),
        help_text=_("CSV, TSV or xlsx."),
    )
    encoding = forms.CharField(
        label=FIELD_LABELS["encoding"],
        initial=DEFAULT_ENCODING,
        required=False,
        max_length=40,
        help_text=_(
            "A plain CSV from Korean Excel is cp949, and from Western Excel cp1252. An xlsx needs none."
        ),
    )
    worksheet = forms.CharField(
        label=FIELD_LABELS["worksheet"],
        required=False,
        max_length=100,
        help_text=_("Only if the workbook has several tables."),
    )
    # Names the files that are held from the last step.
    held = forms.RegexField(r"^\w{32}$", required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields([name for name in self.fields if name not in ("encoding", "worksheet")])


class MethodologyForm(UploadForm):
    file = FilesField(
        label=_("File"),
        required=False,
        widget=forms.FileInput({"accept": f"{SHEETS},.yaml,.yml"}),
        help_text=_("A sheet with one item a row (CSV, TSV or xlsx), or YAML."),
    )
    label = forms.CharField(
        label=FIELD_LABELS["label"],
        required=False,
        max_length=MAX_ID_LENGTH,
        help_text=_("Such as 1.0. If blank: the file’s own, or the next number."),
    )
    weighting = forms.ChoiceField(
        label=_("Overall score"),
        required=False,
        choices=[("", _("As the file says, or by axis")), *Version.Weighting.choices],
    )
    keep = forms.BooleanField(
        label=_("Keep what a sheet leaves out"),
        required=False,
        initial=True,
        help_text=_("Such as the text, weights, N/A rules and self-check of the newest published version."),
    )
    publish = forms.BooleanField(label=FIELD_LABELS["publish"], required=False)


class ScoresForm(UploadForm):
    file = FilesField(
        label=_("Files"),
        required=False,
        widget=FilesInput({"accept": f"{SHEETS},.yaml,.yml"}),
        help_text=_("A sheet of items and agents or one agent’s report (CSV, TSV or xlsx), or YAML."),
    )
    methodology = forms.ChoiceField(label=_("Methodology version"), required=False)
    date = TypedDateField(
        label=_("Date of the evaluations"),
        required=False,
        help_text=_("YYYY-MM-DD. If blank: the file’s own, or today."),
    )
    agent = forms.CharField(
        label=FIELD_LABELS["agent"],
        required=False,
        max_length=200,
        help_text=_("Only for one agent’s report."),
    )
    provenance = forms.CharField(
        label=_("Provenance"),
        required=False,
        max_length=200,
        help_text=_("Who graded. If a model did, write model-labelled."),
    )
    publish = forms.BooleanField(label=_("Publish them at once, and not only as drafts"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        labels = [(version.label, version.label) for version in published_versions().reverse()]
        field = self.fields["methodology"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("As the file says, or the newest")), *labels]
