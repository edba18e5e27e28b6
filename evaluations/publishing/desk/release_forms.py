"""The forms of a new release: one for the product, and one for each item."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from desk.forms import DeskForm, TextBox
from evaluations.grading.drafting import Draft
from evaluations.grading.forms import ReportForm, SubjectForm
from evaluations.lab.limits import REPORT_BYTES
from evaluations.models import ANSWER_CHOICES, Answer
from evaluations.publishing.desk.forms import ChangeForm
from evaluations.specs import CheckSpec, SubjectSpec
from evaluations.tried import JudgedReport
from ledger.errors import Refused
from methodology.models import Item

SUBJECT = ("product_version", "released", "front_end", "sources", "provenance")
SALT = "release.report"


class ReleaseForm(DeskForm):
    file = forms.FileField(
        label=_("Lab report"),
        required=False,
        widget=ReportForm.base_fields["file"].widget,
        help_text=_("If the lab has tried this release. It gives the version, and the tried answers."),
    )
    # A browser forgets a chosen file, so the page holds the report from the preview until it is published.
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    without_report = forms.BooleanField(label=_("Leave this report out"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        subject = SubjectForm().fields
        self.fields |= {name: subject[name] for name in SUBJECT}
        self.report: JudgedReport | None = None

    def clean(self) -> None:
        typed, content = self.cleaned_data, None
        try:
            if typed.get("file"):
                content = typed["file"].read(REPORT_BYTES + 1)
            elif typed.get("kept") and not typed["without_report"]:
                content = signing.loads(typed["kept"], salt=SALT).encode("latin-1")
            self.report = None if content is None else JudgedReport.of(content)
        except signing.BadSignature:
            self.add_error("file", _("Choose the file again."))
        except Refused as refusal:
            self.add_error("file", str(refusal))

    @property
    def report_to_keep(self) -> str:
        if self.report is None:
            return ""
        # Latin-1 gives back the very same bytes, whose hash the ledger will state.
        return signing.dumps(self.report.content.decode("latin-1"), salt=SALT, compress=True)

    def subject(self) -> SubjectSpec:
        return SubjectSpec.checked({name: self.cleaned_data[name] for name in SUBJECT})


class ItemForm(DeskForm):
    """One item. Left alone, it takes the report's answer, or else keeps the earlier one."""

    answer = forms.ChoiceField(label=_("Answer"), required=False, widget=forms.RadioSelect)
    note = forms.CharField(label=_("Note"), required=False, widget=TextBox(rows=2))
    evidence = ChangeForm.base_fields["evidence"]
    close_call = forms.BooleanField(label=_("Close call"), required=False)

    def __init__(self, data: Any, item: Item, old: Answer | None, obstacle: str) -> None:
        super().__init__(data, prefix=item.key, initial={"answer": ""})
        self.item, self.old, self.obstacle = item, old, obstacle
        self.check: CheckSpec | None = None
        answer = self.fields["answer"]
        assert isinstance(answer, forms.ChoiceField)
        answer.choices = [
            ("", _("No answer yet") if obstacle else _("Carry it over")),
            *(choice for choice in ANSWER_CHOICES if item.accepts(choice[0])),
        ]

    def clean(self) -> None:
        if self.errors:
            return
        said = dict(self.cleaned_data)
        value, said["evidence"] = said.pop("answer"), [link.model_dump() for link in said["evidence"]]
        if not value:
            if any(said.values()):
                self.add_error("answer", _("Choose the answer that you found, or empty the fields below."))
            return
        old, excused = self.old, ""
        if old and (old.value, old.basis) == (value, "read") and not (said["note"] or said["evidence"]):
            said, excused = old.details() | {"close_call": said["close_call"] or old.close_call}, value
        try:
            draft = Draft.checked({"value": value, **said})
            if problem := draft.problem(self.item, excused=excused):
                raise Refused(problem)
            self.check = draft.finished(self.item)
        except Refused as refusal:
            self.add_error("answer", str(refusal))
