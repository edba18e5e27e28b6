from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from desk.forms import TextBox
from methodology.desk.markdown_box import MarkdownBox
from methodology.models import Axis, Item, Question, Version
from methodology.names import MAX_ID_LENGTH, is_id
from methodology.versions import published_ids, published_versions

MAX_PROSE, MAX_DOCUMENT = 50_000, 200_000


def validate_id(text: str) -> None:
    if not is_id(text):
        raise forms.ValidationError(
            _("Use only letters, digits, dots and hyphens, beginning with a letter or digit.")
        )


def _label_field() -> forms.CharField:
    return forms.CharField(
        label=_("Version"),
        max_length=MAX_ID_LENGTH,
        validators=[validate_id],
        help_text=_("Such as 1.0 or 2027."),
    )


def _prose_field(label: Any, help_text: Any = "", required: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, required=required, max_length=MAX_PROSE, widget=TextBox()
    )


class NewVersionForm(forms.Form):
    label = _label_field()
    source = forms.ModelChoiceField(
        published_versions().reverse(),
        label=_("Start from"),
        required=False,
        empty_label=_("Nothing"),
        help_text=_("A copy keeps each item’s id, so answers to unchanged items can carry forward."),
    )


class VersionForm(forms.ModelForm[Version]):
    label = _label_field()
    language = forms.ChoiceField(label=_("Written in"), choices=settings.LANGUAGES)
    text = forms.CharField(
        label=_("Text"),
        required=False,
        max_length=MAX_DOCUMENT,
        widget=MarkdownBox,
        help_text=_("In Markdown: what is graded, how a check is answered, and what a score does not say."),
    )

    class Meta:
        model = Version
        fields = ["label", "name", "language", "weighting", "text"]


class PublishForm(forms.Form):
    change_note = _prose_field(_("Change note"), _("What changed and why, for readers."))


class PartForm(forms.ModelForm[Any]):
    place = forms.IntegerField(
        label=_("Position"),
        required=False,
        min_value=1,
        max_value=10_000,
        help_text=_("Leave it empty for last."),
    )


class KeyedPartForm(PartForm):
    key = forms.CharField(
        label=_("Id"),
        required=False,
        max_length=MAX_ID_LENGTH,
        validators=[validate_id],
        help_text=_("Made from the title if left empty. Once published, it is permanent."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["key"].disabled = self.instance.key in published_ids(type(self.instance)).used


class AxisForm(KeyedPartForm):
    question = _prose_field(_("Question"), _("What this axis tells a reader, in one line."))
    weight = forms.IntegerField(label=_("Weight"), min_value=1, max_value=1000)
    titles = _prose_field(_("Add items"), _("One title on each line. You can write their criteria next."))

    class Meta:
        model = Axis
        fields = ["title", "question", "titles", "weight", "place", "key"]

    def clean_titles(self) -> list[str]:
        titles = [line.strip() for line in self.cleaned_data["titles"].splitlines() if line.strip()]
        for title in titles:
            Item._meta.get_field("title").run_validators(title)
        return titles


class ItemForm(KeyedPartForm):
    yes_when = _prose_field(_("Yes when"))
    not_enough = _prose_field(_("Not enough"))
    not_applicable_when = _prose_field(
        _("Not applicable when"),
        _("Leave it empty to rule out N/A. If it is empty for every item, they all allow N/A."),
    )
    notes = _prose_field(_("Notes"))
    trial = forms.CharField(
        label=_("Trial"),
        required=False,
        max_length=MAX_ID_LENGTH,
        validators=[validate_id],
        help_text=_("The id of the trial that decides it, from “trustindex lab list”. Empty if it is read."),
    )

    class Meta:
        model = Item
        fields = [
            "title",
            "yes_when",
            "not_enough",
            "not_applicable_when",
            "notes",
            "trial",
            "axis",
            "place",
            "key",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        axes = self.instance.version.axis_set.all()
        self.fields["axis"] = forms.ModelChoiceField(axes, label=_("Axis"), empty_label=None)
        if not Item.objects.exclude(trial="").exists():
            del self.fields["trial"]


class QuestionForm(PartForm):
    question = _prose_field(_("Question"), required=True)
    advice = _prose_field(_("Advice"), _("Shown to someone who answers no."))

    class Meta:
        model = Question
        fields = ["item", "question", "advice", "place"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        free = self.instance.version.item_set.filter(Q(question=None) | Q(pk=self.instance.item_id))
        self.fields["item"] = forms.ModelChoiceField(free, label=_("Item"))
