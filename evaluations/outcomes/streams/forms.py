from django import forms
from django.utils.translation import gettext_lazy as _

from evaluations.models import Agent
from evaluations.outcomes.models import MAX_NAME_LENGTH, Supplier
from evaluations.page_wording import FIELD_LABELS


class AgentForm(forms.Form):
    agent = forms.ModelChoiceField(Agent.objects.order_by("name"), label=_("Agent"))


class NamingForm(AgentForm):
    stream = forms.CharField(
        label=_("Stream"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("Such as nightly. A new name starts a private stream."),
    )
    supplier = forms.ChoiceField(label=_("Who supplied the data"), choices=Supplier.choices)


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("File"), help_text=_("JSON Lines, CSV, a benchmark’s report or JUnit XML, of up to 500 MB.")
    )
    encoding = forms.CharField(
        label=FIELD_LABELS["encoding"], required=False, help_text=_("If not UTF-8, such as cp949.")
    )
    date_order = forms.ChoiceField(
        label=FIELD_LABELS["date-order"],
        required=False,
        choices=[
            ("", _("Do not guess")),
            ("dmy", _("Day first")),
            ("mdy", _("Month first")),
            ("ymd", _("Year first")),
        ],
    )
    task_field = forms.CharField(
        label=FIELD_LABELS["task-field"], required=False, help_text=_("If not task, such as doc.id.")
    )
    passed_field = forms.CharField(
        label=FIELD_LABELS["passed-field"],
        required=False,
        help_text=_("If not passed, such as metrics.exact_match."),
    )
    threshold = forms.FloatField(label=FIELD_LABELS["threshold"], required=False)


class UploadForm(FileForm, NamingForm):
    pass


class TokenForm(AgentForm):
    label = forms.CharField(label=_("Who it is for"), max_length=200, required=False)


class ClaimForm(forms.Form):
    claim = forms.CharField(label=_("The claim"), help_text=_("Such as pass_rate >= 0.9, or pass^4 >= 50%."))
    quote = forms.CharField(label=_("The maker’s own words"), required=False)
    source = forms.CharField(label=_("Link to the source"), widget=forms.URLInput)


class RedactionForm(forms.Form):
    numbers = forms.CharField(label=_("Lines"), required=False, help_text=_("Such as 3, 10-20."))
    containing = forms.CharField(
        label=_("Text to look for"), required=False, help_text=_("In a line’s texts, or in its task’s name.")
    )
    reason = forms.CharField(label=_("Reason"), required=False, help_text=_("It will be public."))
