from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from desk.forms import ReasonForm, TextBox
from evaluations.grading.forms import GradersForm, StartForm
from evaluations.models import Agent
from evaluations.nominations.reports import stated_in
from evaluations.publishing.fields import LinksField
from evaluations.publishing.forms import MAX_LENGTH
from evaluations.publishing.readers import ReaderForm
from ledger.errors import Refused


class NominationForm(ReaderForm):
    name = forms.CharField(label=_("The agent’s name"), max_length=200)
    links = LinksField(
        label=_("Links"), help_text=_("Its home page, documentation or source code. One on each line.")
    )
    argument = forms.CharField(
        label=_("Why should it be graded? (optional)"),
        required=False,
        max_length=MAX_LENGTH,
        widget=TextBox(rows=4),
        help_text=_("If you make it, or work for its maker, please say so."),
    )
    report = forms.FileField(
        label=_("Lab report (optional)"),
        required=False,
        widget=forms.FileInput({"accept": ".json,application/json"}),
        help_text=_(
            "The JSON file that “trustindex lab run” wrote, up to 300 KB. Only its verdicts are kept. "
            "They are marked as supplied by you, and count as no trial."
        ),
    )

    field_order = ["name", "links", "argument", "report", "contact"]

    def clean_report(self) -> dict[str, Any]:
        file = self.cleaned_data["report"]
        try:
            return stated_in(file) if file else {}
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class DeclineForm(ReasonForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["reason"].help_text = _("Only the sender will see it.")


class AcceptForm(GradersForm):
    agent = forms.ModelChoiceField(
        Agent.objects.order_by("name"), label=_("Agent"), required=False, empty_label=_("A new agent")
    )
    version = StartForm.base_fields["version"]
    product_version = StartForm.base_fields["product_version"]
    provenance = StartForm.base_fields["provenance"]
    from_last = StartForm.base_fields["from_last"]

    field_order = ["agent", "version", "product_version", "from_last", "grader", "second_grader"]
