"""A methodology's self-check questions, as the page asks them."""

from dataclasses import dataclass
from hashlib import sha256

from methodology.checklist import checklist_of
from methodology.models import Version


@dataclass(frozen=True)
class Question:
    item: str
    axis: str
    axis_title: str
    wording: str
    title: str
    text: str
    advice: str


@dataclass(frozen=True)
class Quiz:
    methodology: str
    language: str
    model_translated: bool
    questions: list[Question]

    @property
    def axes(self) -> dict[str, str]:
        """Titles by id, for the axes that have a question."""
        return {question.axis: question.axis_title for question in self.questions}


def wording_digest(text: str) -> str:
    """A short hash of a question. Do not change how it is made: stored answers carry it."""
    return sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def quiz_of(version: Version) -> Quiz:
    """The quiz in the reader's language. Each question is known by its wording in the version's own."""
    governing = dict(version.question_set.values_list("item__key", "question"))
    checklist = checklist_of(version)
    questions = [
        Question(
            item=question.item.key,
            axis=question.item.axis.key,
            axis_title=question.item.axis.title,
            wording=wording_digest(governing[question.item.key]),
            title=question.item.title,
            text=question.question,
            advice=question.advice,
        )
        for question in checklist.questions()
    ]
    model_translated = bool(checklist.translation and checklist.translation.model_translated)
    return Quiz(version.label, checklist.language, model_translated, questions)
