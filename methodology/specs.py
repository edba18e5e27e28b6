"""A methodology as plain data: the shape of its YAML file, and of its body in the ledger."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self
from zoneinfo import available_timezones

from pydantic import Field, field_validator, model_validator

from methodology.scoring import Scheme, SchemeAxis, Weighting
from methodology.validation import Document, Id, Line, Name, Prose, Spec

MAX_ITEMS = 500
# An item's title may be a whole sentence.
MAX_TITLE_LENGTH = 500
Language = Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[a-z0-9]{2,6})?$")]


class ItemSpec(Spec):
    id: Id
    title: str = Field(min_length=1, max_length=MAX_TITLE_LENGTH)
    yes_when: Prose = ""
    not_enough: Prose = ""
    not_applicable_when: Prose = ""
    notes: Prose = ""
    # The lab's trial that decides it.
    trial: Id | Literal[""] = ""


class AxisSpec(Spec):
    id: Id
    title: Name
    question: Prose = ""
    weight: int = Field(1, ge=1, le=1000)
    items: list[ItemSpec] = Field(min_length=1)


class QuestionSpec(Spec):
    item: Id
    question: Prose = Field(min_length=1)
    advice: Prose = ""


def refuse_repeats(what: str, names: Iterable[str]) -> None:
    repeated = [name for name, count in Counter(names).items() if count > 1]
    if repeated:
        raise ValueError(f"{what} given more than once: {', '.join(repeated)}")


class VersionSpec(Spec):
    name: Line = ""
    version: Id
    language: Language | None = None
    weighting: Weighting = "axes"
    text: Document = ""
    axes: list[AxisSpec] = Field(min_length=1)
    selfcheck: list[QuestionSpec] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        items = self.scheme().items
        if len(items) > MAX_ITEMS:
            raise ValueError(f"a methodology may have {MAX_ITEMS} items, and this has {len(items)}")
        refuse_repeats("axis", (axis.id for axis in self.axes))
        refuse_repeats("item", items)
        refuse_repeats("self-check question for", (question.item for question in self.selfcheck))
        unknown = [question.item for question in self.selfcheck if question.item not in items]
        if unknown:
            raise ValueError(f"self-check questions name no item: {', '.join(unknown)}")
        return self

    def trials(self) -> dict[str, str]:
        return {item.id: item.trial for axis in self.axes for item in axis.items if item.trial}

    def scheme(self) -> Scheme:
        axes = (SchemeAxis(axis.id, axis.weight, tuple(item.id for item in axis.items)) for axis in self.axes)
        return Scheme(self.version, self.weighting, tuple(axes))


class AxisWording(Spec):
    title: Line = ""
    question: Prose = ""


class ItemWording(Spec):
    title: str = Field("", max_length=MAX_TITLE_LENGTH)
    yes_when: Prose = ""
    not_enough: Prose = ""
    not_applicable_when: Prose = ""
    notes: Prose = ""


class QuestionWording(Spec):
    question: Prose = ""
    advice: Prose = ""


class TranslationSpec(Spec):
    """Wording by id. Whatever is left out is shown in the version's own language."""

    language: Language
    model_translated: bool = False
    text: Document = ""
    axes: dict[str, AxisWording] = {}
    items: dict[str, ItemWording] = {}
    selfcheck: dict[str, QuestionWording] = {}

    def is_empty(self) -> bool:
        parts = (*self.axes.values(), *self.items.values(), *self.selfcheck.values())
        return not (self.text or any(any(part.model_dump().values()) for part in parts))


MAX_REGRADE_MONTHS = 120


class ProfileWording(Spec):
    name: Line = ""
    introduction: Prose = ""
    coverage: Prose = ""
    about: Document = ""


class ProfileSpec(ProfileWording):
    name: Name
    language: Language = "en"
    time_zone: str = "UTC"
    data_licence: Line = ""
    translations: dict[Language, ProfileWording] = {}
    regrade_after_months: int = Field(6, ge=1, le=MAX_REGRADE_MONTHS)

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError(f"“{name}” is not a time zone; write it like Asia/Seoul")
        return name
