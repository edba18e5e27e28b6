"""Agents, answers and evaluations as plain data: the shape of an evaluation's YAML file."""

import datetime
import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, create_model, field_validator, model_validator

from evaluations.spellings import read_answer
from methodology.names import comparable
from methodology.specs import Language, refuse_repeats
from methodology.validation import Id, Line, Name, Prose, Spec

MODEL_LABELLED = "model-labelled"
MAX_LINKS = 50
# Most links are this plain, and need not be taken apart.
_PLAIN_URL = re.compile(r"https?://[a-z0-9.-]+(/[!-~]*)?")


def checked_url(url: str) -> str:
    """Returns the link if it is empty or a web address. Any other is refused, since readers will click it."""
    if url and not _PLAIN_URL.fullmatch(url):
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or re.search(r"[\s\x00-\x1f]", url):
            raise ValueError(f"“{url[:80]}” is not a link that begins with http:// or https://")
    return url


Url = Annotated[str, Field(max_length=2000), AfterValidator(checked_url)]
AnswerValue = Annotated[Literal["Y", "N", "NA"], BeforeValidator(lambda typed: read_answer(str(typed)))]


class Link(Spec):
    url: Url = Field(min_length=1)
    archived: Url = ""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_url(cls, data: Any) -> Any:
        return {"url": data} if isinstance(data, str) else data


Evidence = Annotated[list[Link], Field(max_length=MAX_LINKS)]


class AgentSpec(Spec):
    slug: Id | None = None
    name: Name
    maker: Line = ""
    category: Line = ""
    url: Url = ""
    summary: Prose = ""
    licence: Line = ""


class Details(Spec):
    """What a check says besides its answer. Drafts, corrections, the ledger and the API read this list.

    An entry that is older than a field stands for the field's default, so never change a default.
    """

    note: Prose = ""
    evidence: Evidence = []
    close_call: bool = False


class CheckSpec(Details):
    item: Name
    answer: AnswerValue
    # What two blind graders said, before any ruling.
    first_answers: list[AnswerValue] = Field(default_factory=list, max_length=2)


_optional: dict[str, Any] = {
    name: (field.rebuild_annotation() | None, None) for name, field in Details.model_fields.items()
}


class ChangeSpec(create_model("OptionalDetails", __base__=Spec, **_optional), Spec):  # type: ignore[misc]
    """One item of a correction. What is None stays as it was, unless the answer itself changes."""

    item: Name
    answer: AnswerValue | None = None


class SubjectSpec(Spec):
    """What was graded, and how."""

    product_version: Line = ""
    # When that version came out.
    released: datetime.date | None = None
    front_end: Line = ""
    sources: Prose = ""
    provenance: Line = ""
    # Shown beside the graders' agreement, to say what it does and does not mean.
    agreement_note: Prose = ""
    language: Language | None = None

    @field_validator("provenance")
    @classmethod
    def _one_spelling(cls, typed: str) -> str:
        return MODEL_LABELLED if comparable(typed) in ("modellabelled", "modellabeled") else typed


class EvaluationSpec(SubjectSpec):
    agent: AgentSpec
    methodology: Id | None = None
    date: datetime.date | None = None
    checks: list[CheckSpec]
    # A new release: what the checks and the report leave out is carried over from the last evaluation.
    carry_over: bool = False
    # A lab report's content. A YAML file gives its path, and the file's reader puts the content here.
    lab: bytes | None = Field(None, strict=True, repr=False)

    @model_validator(mode="after")
    def _each_item_once(self) -> Self:
        refuse_repeats("item", (check.item for check in self.checks))
        return self
