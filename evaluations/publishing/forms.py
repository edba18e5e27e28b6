"""What readers and makers send."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from desk.forms import TextBox
from evaluations.models import ANSWER_CHOICES, Answer
from evaluations.publishing.fields import LinksField
from evaluations.publishing.readers import ReaderForm

MAX_LENGTH = 5000
STANDS = "stands"


class ChallengeForm(ReaderForm):
    proposed = forms.ChoiceField(label=_("What should the answer be?"), widget=forms.RadioSelect)
    argument = forms.CharField(
        label=_("Why?"),
        max_length=MAX_LENGTH,
        widget=TextBox(rows=7),
        help_text=_("Say what the grader missed or misread. Only the editors will see this."),
    )
    links = LinksField(
        label=_("Links to evidence (optional)"), required=False, help_text=_("One on each line.")
    )

    field_order = ["proposed", "argument", "links", "contact"]

    def __init__(self, data: Any, answer: Answer) -> None:
        super().__init__(data)
        self.answer, self.about = answer, answer.pk
        if settings.SENDS_MAIL:
            self.fields["contact"].help_text = _(
                "Give just an email address, and the ruling will be sent to it. It is never published."
            )
        proposed = self.fields["proposed"]
        assert isinstance(proposed, forms.ChoiceField)
        proposed.choices = [
            *(
                choice
                for choice in ANSWER_CHOICES
                if choice[0] != answer.value and answer.item.accepts(choice[0])
            ),
            (STANDS, _("The answer may stand, but its note or a link is wrong")),
        ]

    def clean_proposed(self) -> str:
        proposed: str = self.cleaned_data["proposed"]
        return "" if proposed == STANDS else proposed


class StatementForm(forms.Form):
    text = forms.CharField(
        label=_("Your statement"),
        max_length=MAX_LENGTH,
        widget=TextBox(rows=9),
        help_text=_("Plain text. If an editor approves it, it is published word for word."),
    )
    signed = forms.CharField(
        label=_("Signed"), max_length=200, help_text=_("The name to publish with it, such as your team’s.")
    )
    language = forms.ChoiceField(label=_("Written in"), choices=settings.LANGUAGES)
