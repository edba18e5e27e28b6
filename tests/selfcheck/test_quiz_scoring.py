import itertools
import random

import pytest

from methodology.scoring import NO, YES, Scheme, SchemeAxis, score

PROFILES = """async cases => {
    const {profile} = await import("/static/selfcheck/scoring.js");
    return cases.map(({quiz, round}) => profile(quiz, round));
}"""
# "stale" is a Yes that was given to an earlier wording.
REPLIES = {
    "yes": {"answer": "yes", "wording": "now"},
    "no": {"answer": "no", "wording": "now"},
    "unsure": {"answer": "unsure", "wording": "now"},
    "stale": {"answer": "yes", "wording": "before"},
}


def scheme_of(sizes):
    axes = (SchemeAxis(f"x{a}", 1, tuple(f"x{a}.{n}" for n in range(size))) for a, size in enumerate(sizes))
    return Scheme("1.0", "axes", tuple(axes))


def shared_cases():
    """Every way to answer two axes of two, then seeded answers to uneven axes."""
    for replies in itertools.product(REPLIES, repeat=4):
        yield scheme_of([2, 2]), replies
    chance = random.Random(12)
    for _ in range(100):
        scheme = scheme_of(chance.choices(range(1, 8), k=chance.randint(1, 6)))
        yield scheme, chance.choices(list(REPLIES), k=len(scheme.items))


def for_the_script(scheme, replies):
    questions = [
        {"item": item, "axis": axis.id, "wording": "now"} for axis in scheme.axes for item in axis.items
    ]
    answers = {item: REPLIES[reply] for item, reply in zip(scheme.items, replies, strict=True)}
    return {
        "quiz": {"axes": [{"id": axis.id} for axis in scheme.axes], "questions": questions},
        "round": {"answers": answers},
    }


@pytest.mark.browser
def test_the_script_scores_each_axis_as_the_python_function_does(reader):
    cases = list(shared_cases())
    profiles = reader.page.evaluate(PROFILES, [for_the_script(*case) for case in cases])
    for (scheme, replies), profile in zip(cases, profiles, strict=True):
        answers = dict(zip(scheme.items, (YES if reply == "yes" else NO for reply in replies), strict=True))
        assert {axis["id"]: (axis["yes"], len(axis["answers"]), axis["share"]) for axis in profile} == {
            axis: (tally.yes, tally.applicable, float(tally.score / 100))
            for axis, tally in score(scheme, answers).axes.items()
        }
