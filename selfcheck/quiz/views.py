from csp.constants import NONE
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evaluations.standings import ranking
from methodology.versions import published_versions
from selfcheck.quiz.comparison import Comparison, compare
from selfcheck.quiz.questions import Quiz, quiz_of
from selfcheck.quiz.words import ANSWERS, WORDS


@csp_replace({"connect-src": [NONE], "form-action": [NONE]})
@require_safe
def selfcheck(request: HttpRequest) -> HttpResponse:
    version = published_versions().last()
    quiz = quiz_of(version) if version else None
    if quiz is None or not quiz.questions:
        return render(request, "selfcheck/no_questions.html", {"version": version})
    comparison = compare(ranking(), [question.item for question in quiz.questions])
    tallies = comparison.by_item if comparison else {}
    context = {
        "quiz": quiz,
        "comparison": comparison,
        "item_rows": [(question, tallies.get(question.item)) for question in quiz.questions],
        "script_data": script_data(quiz, comparison),
        "answers": ANSWERS,
        "words": WORDS,
    }
    return render(request, "selfcheck/quiz.html", context)


def script_data(quiz: Quiz, comparison: Comparison | None) -> dict[str, object]:
    """The data for the page's script: the `Quiz` type of `static/selfcheck/scoring.js`."""
    return {
        "methodology": quiz.methodology,
        "axes": [{"id": axis, "title": title} for axis, title in quiz.axes.items()],
        "questions": [
            {
                "item": question.item,
                "axis": question.axis,
                "wording": question.wording,
                "title": question.title,
                "text": question.text,
                "advice": question.advice,
                "indexedShare": comparison.yes_share(question.item) if comparison else 0,
            }
            for question in quiz.questions
        ],
        "agentsByYes": comparison.agents_by_yes if comparison else None,
    }
