from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from desk.forms import DeskForm, TextBox, edited_texts
from evaluations.grading.assigning import possible_graders
from evaluations.grading.drafting import Draft
from evaluations.grading.progress import left_behind
from evaluations.grading.replies import MAX_DAYS, MAX_REPLY_LENGTH
from evaluations.models import Agent
from evaluations.specs import SubjectSpec
from ledger.moved import moved_names
from methodology.models import Version
from methodology.profile import current_profile
from methodology.versions import published_versions

moved_names(__name__, ReasonForm="desk.forms:ReasonForm")


def typed_answer(data: QueryDict, prefix: str) -> dict[str, Any]:
    """What `answer_fields.html` sent, unchecked, so that it can be shown again whatever is wrong with it."""
    links = zip(data.getlist(f"{prefix}-url"), data.getlist(f"{prefix}-archived"), strict=False)
    typed = {
        name: f"{prefix}-{name}" in data
        if field.annotation is bool
        else data.get(f"{prefix}-{name}", field.default)
        for name, field in Draft.model_fields.items()
    }
    return typed | {
        "evidence": [{"url": url, "archived": copy} for url, copy in links if (url + copy).strip()]
    }


def _provenance_field() -> forms.CharField:
    return forms.CharField(
        label=_("Provenance"),
        max_length=200,
        required=False,
        help_text=_(
            "Who or what does the grading. Write “model-labelled” for a model, and pages will say so. "
            "Left empty, answers that start from model-labelled ones keep that label."
        ),
    )


class SubjectForm(DeskForm):
    product_version = forms.CharField(label=_("Product version"), max_length=200, required=False)
    released = forms.DateField(
        label=_("Release date of that version"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    front_end = forms.CharField(
        label=_("Front end"), max_length=200, required=False, help_text=_("Such as terminal, editor or web.")
    )
    sources = forms.CharField(
        label=_("Sources"),
        widget=TextBox(),
        required=False,
        help_text=_("What the graders read or run, and what they do not."),
    )
    provenance = _provenance_field()
    agreement_note = forms.CharField(
        label=_("Note on the graders’ agreement"),
        widget=TextBox(rows=2),
        required=False,
        help_text=_("Published beside their agreement, to say what it does and does not mean."),
    )
    language = forms.TypedChoiceField(
        label=_("Language of the graders’ notes"),
        choices=settings.LANGUAGES,
        initial=lambda: current_profile().language,
        required=False,
        empty_value=None,
    )

    def subject(self) -> SubjectSpec:
        return SubjectSpec.checked({name: self.cleaned_data[name] for name in SubjectForm.base_fields})


class ReportForm(DeskForm):
    file = forms.FileField(
        label=_("Lab report"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
        help_text=_("The JSON file that “trustindex lab run” wrote."),
    )
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)


class GraderForm(DeskForm):
    grader = forms.ModelChoiceField(possible_graders(), label=_("Grader"))


class GradersForm(GraderForm):
    second_grader = forms.ModelChoiceField(
        possible_graders(),
        label=_("Second grader"),
        required=False,
        empty_label=_("None"),
        help_text=_("Two graders cannot see each other’s answers until both have submitted."),
    )

    def clean_second_grader(self) -> User | None:
        second: User | None = self.cleaned_data["second_grader"]
        if second and second == self.cleaned_data.get("grader"):
            raise forms.ValidationError(_("Choose two different people."))
        return second

    def graders(self) -> list[User]:
        return [user for name in ("grader", "second_grader") if (user := self.cleaned_data[name])]


class StartForm(GradersForm, SubjectForm):
    agent = forms.ModelChoiceField(Agent.objects.order_by("name"), label=_("Agent"))
    version = forms.ModelChoiceField(
        published_versions().reverse(), label=_("Methodology version"), empty_label=None
    )
    from_last = forms.BooleanField(
        label=_("Start from this agent’s last evaluation, if it has one"),
        required=False,
        help_text=_("Each answer must then be confirmed. An item whose wording has changed starts blank."),
    )

    field_order = ["agent", "version", "from_last", "grader", "second_grader"]


class CarryForwardForm(GradersForm):
    provenance = _provenance_field()

    def __init__(self, *args: Any, version: Version, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        agents = left_behind(version)
        followed = agents.filter(unfollowed=None)
        self.fields["agents"] = forms.ModelMultipleChoiceField(
            agents, label=_("Agents"), widget=forms.CheckboxSelectMultiple, initial=followed
        )
        self.order_fields(["agents"])


class InvitationForm(DeskForm):
    days = forms.IntegerField(
        label=_("Days until the link expires"), min_value=1, max_value=MAX_DAYS, initial=14
    )


class ReplyForm(DeskForm):
    """A maker's replies. Only changed ones are sent on, so an old tab does not undo a colleague's."""

    prefix = "reply"

    def __init__(self, *args: Any, labels: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, label in labels.items():
            self.fields[key] = forms.CharField(
                label=label,
                required=False,
                max_length=MAX_REPLY_LENGTH,
                widget=TextBox(),
                show_hidden_initial=True,
            )

    def changes(self) -> dict[str, str]:
        return edited_texts(self, self.fields)

    def clean(self) -> None:
        if not self.errors and not self.changes():
            raise forms.ValidationError(_("There is nothing new to send. Write in one of the boxes first."))
