from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from desk.forms import ReasonForm, TextBox
from evaluations.models import ANSWER_CHOICES, Agent, Answer, CheckContent
from evaluations.publishing.fields import LinksField
from evaluations.specs import AgentSpec, ChangeSpec, checked_url
from evaluations.verdicts import ANSWER_OF
from methodology.scoring import NO, NOT_APPLICABLE, YES


class DatedReasonForm(ReasonForm):
    date = forms.DateField(
        label=_("Date"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Leave it empty for today."),
    )


class ChangeForm(forms.Form):
    """One item of a correction, as it is to read afterwards."""

    answer = forms.ChoiceField(label=_("Answer"), widget=forms.RadioSelect)
    note = forms.CharField(label=_("Note"), required=False, widget=TextBox())
    evidence = LinksField(
        label=_("Evidence"),
        required=False,
        help_text=_("One link on each line. Its archived copy may follow, after a space."),
    )
    close_call = forms.BooleanField(label=_("Close call"), required=False)

    def __init__(self, data: Any, old: Answer, draft: dict[str, Any], allows_na: bool) -> None:
        self.in_force = {"answer": old.value, **old.details()}
        super().__init__(data, initial=self.in_force | draft, prefix=old.item.key)
        self.fields |= forms.fields_for_model(CheckContent, exclude=["value", *self.fields])
        self.old = old
        answer = self.fields["answer"]
        assert isinstance(answer, forms.ChoiceField)
        answer.choices = [choice for choice in ANSWER_CHOICES if allows_na or choice[0] != NOT_APPLICABLE]

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors or typed["answer"] in (self.old.value, ANSWER_OF.get(self.old.verdict)):
            return
        if typed["answer"] == YES and not typed["evidence"]:
            self.add_error("evidence", _("Yes needs a link to the evidence."))
        elif typed["answer"] == NO and not typed["note"]:
            self.add_error("note", _("“Not shown” needs a note that says where you looked."))

    def says_the_same(self) -> bool:
        return self.change().model_dump(exclude={"item"}, exclude_none=True).items() <= self.in_force.items()

    def change(self) -> ChangeSpec:
        return ChangeSpec.checked({"item": self.old.item.key, **self.cleaned_data})


class AgentForm(forms.ModelForm[Agent]):
    class Meta:
        model = Agent
        fields = ["name", "maker", "category", "url", "summary", "licence"]
        widgets = {"summary": TextBox()}
        help_texts = {"category": _("Readers filter by it, so spell it as for similar agents.")}

    def clean_url(self) -> str:
        try:
            return checked_url(self.cleaned_data["url"])
        except ValueError:
            raise forms.ValidationError(_("Give a link that begins with http:// or https://.")) from None

    def spec(self) -> AgentSpec:
        return AgentSpec.checked({name: self.cleaned_data[name] for name in self.Meta.fields})


class AgentChangeForm(AgentForm):
    reason = forms.CharField(
        label=_("Reason for the change"),
        widget=TextBox(rows=2),
        help_text=_(
            "It will be public. After a rename, the agent keeps its address and its old name finds it."
        ),
    )


class StatementLinkForm(forms.Form):
    sent_to = forms.CharField(
        label=_("Who will receive it"),
        max_length=200,
        help_text=_("Send it only to an address that you know is the maker’s. This note is never public."),
    )
