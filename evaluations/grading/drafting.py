"""A grader's answer while it is being made, and what it still lacks."""

from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from pydantic import Field, field_validator

from desk.fingerprints import Fact, digest
from evaluations.models import ANSWER_CHOICES, CheckContent
from evaluations.specs import MAX_LINKS, CheckSpec, Details, checked_url
from methodology.models import Item
from methodology.scoring import NO, YES
from methodology.validation import Spec

Typed = Annotated[str, Field(max_length=2000)]
# A check, a ruling or a settled answer.
Answered = CheckContent


class DraftLink(Spec):
    url: Typed = ""
    archived: Typed = ""


class Draft(Details):
    """An answer that may be unfinished. Half-typed links are kept, so that saving never loses typing."""

    value: Literal["Y", "N", "NA", ""] = ""
    evidence: Annotated[list[DraftLink], Field(max_length=MAX_LINKS)] = []  # type: ignore[assignment]
    confirmed: bool = True

    @field_validator("note")
    @classmethod
    def _one_line_ending(cls, note: str) -> str:
        # A browser sends CRLF whatever it was given, which must not count as a change.
        return note.replace("\r\n", "\n").replace("\r", "\n")

    @classmethod
    def of(cls, row: Answered) -> Self:
        return cls.model_validate(row, from_attributes=True)

    @property
    def fingerprint(self) -> str:
        """A short hash of this content, so that a tab can say which answer it is changing."""
        return digest(self.model_dump_json())

    def as_fact(self, label: object) -> Fact:
        answer = dict(ANSWER_CHOICES).get(self.value, _("No answer"))
        return Fact(label, f"{answer}. {self.note}", self.fingerprint)

    @property
    def lacks_grounds(self) -> bool:
        return (self.value == YES and not self.evidence) or (self.value == NO and not self.note)

    def problem(self, item: Item, *, excused: str = "") -> str:
        """What keeps it from being submitted, or nothing.

        `excused` is the answer that needs no grounds: a trial's, or one that was carried over with none.
        """
        if not self.value:
            return _("Choose an answer.")
        if not item.accepts(self.value):
            return _("This item does not allow N/A.")
        if self.lacks_grounds and self.value != excused:
            if self.value == YES:
                return _("Yes needs a link to the evidence.")
            return _("No needs a note that says where you looked.")
        for link in self.evidence:
            if not link.url:
                return _("An archived copy needs its original link beside it.")
            for url in (link.url, link.archived):
                try:
                    checked_url(url)
                except ValueError:
                    return _("“%(link)s” is not a link that begins with http:// or https://.") % {
                        "link": url[:80]
                    }
        return "" if self.confirmed else _("Check that this answer still holds, and confirm it.")

    def finished(self, item: Item) -> CheckSpec:
        fields = self.model_dump(exclude={"value", "confirmed"})
        return CheckSpec.checked({"item": item.key, "answer": self.value, **fields})
