from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import Refused
from methodology.scoring import Scheme, SchemeAxis, ranks, rounded, score, score_range


def scheme_of(*sizes, weighting="axes", weights=None):
    axes = (
        SchemeAxis(
            f"x{axis}", weights[axis] if weights else 1, tuple(f"x{axis}.{item}" for item in range(size))
        )
        for axis, size in enumerate(sizes)
    )
    return Scheme("1", weighting, tuple(axes))


@st.composite
def graded(draw):
    sizes = draw(st.lists(st.integers(1, 6), min_size=1, max_size=5))
    weights = [draw(st.integers(1, 9)) for _ in sizes]
    scheme = scheme_of(*sizes, weighting=draw(st.sampled_from(["axes", "items"])), weights=weights)
    return scheme, {item: draw(st.sampled_from(["Y", "N", "NA"])) for item in scheme.items}


@pytest.mark.parametrize(
    ("scheme", "marks", "overall"),
    [
        (scheme_of(1, 3), "YYNN", Fraction(200, 3)),
        (scheme_of(1, 3, weighting="items"), "YYNN", 50),
        (scheme_of(1, 3, weights=[3, 1]), "YNNN", 75),
        (scheme_of(2, 2), "--YN", 50),
        (scheme_of(2, 2), "Y-NN", 50),
        (scheme_of(2, 2), "----", None),
    ],
)
def test_worked_examples(scheme, marks, overall):
    assert score(scheme, scheme.unpack(marks)).overall == overall


def test_unanswered_is_neither_no_nor_not_applicable():
    with pytest.raises(Refused, match=r"x0\.1"):
        score(scheme_of(2), {"x0.0": "Y"})


@given(graded())
def test_overall_lies_between_the_axis_scores(case):
    result = score(*case)
    axes = [tally.score for tally in result.axes.values() if tally.score is not None]
    assert min(axes) <= result.overall <= max(axes) if axes else result.overall is None


@given(graded())
def test_turning_a_no_into_a_yes_raises_the_score(case):
    scheme, answers = case
    for item in (item for item, answer in answers.items() if answer == "N"):
        assert score(scheme, answers | {item: "Y"}).overall > score(scheme, answers).overall


@given(graded())
def test_weighting_by_items_is_the_plain_share_of_yes(case):
    scheme, answers = case
    marks = scheme.pack(answers)
    applicable = len(marks) - marks.count("-")
    expected = Fraction(100 * marks.count("Y"), applicable) if applicable else None
    assert score(Scheme("1", "items", scheme.axes), answers).overall == expected


@given(graded())
def test_schemes_and_answers_survive_being_stored(case):
    scheme, answers = case
    assert Scheme.from_facts(scheme.facts()).unpack(scheme.pack(answers)) == answers


@given(graded())
def test_the_range_is_the_extremes_over_every_way_the_close_calls_could_go(case):
    scheme, answers = case
    close_calls = scheme.items[::7]
    movable = [item for item in close_calls if answers[item] != "NA"]
    possible = [
        score(scheme, answers | dict(zip(movable, way, strict=True))).overall
        for way in product("YN", repeat=len(movable))
    ]
    assert score_range(scheme, answers, close_calls) == (min(possible), max(possible))


@given(st.fractions(0, 100, max_denominator=2000))
def test_rounding_is_half_up(exact):
    expected = (Decimal(exact.numerator) / exact.denominator).quantize(Decimal("0.1"), ROUND_HALF_UP)
    assert str(rounded(exact)) == str(expected)


def test_a_half_goes_up_where_floats_would_send_it_down():
    assert [rounded(Fraction(25, 4)), rounded(Fraction(7, 20))] == [6.3, 0.4]


@given(st.lists(st.none() | st.fractions(0, 100, max_denominator=3)))
def test_a_rank_is_one_more_than_the_number_ahead(scores):
    scored = [each for each in scores if each is not None]
    assert ranks(scores) == [
        None if own is None else 1 + sum(other > own for other in scored) for own in scores
    ]


def test_ranks_go_by_the_exact_value():
    assert ranks([Fraction(50), 50 + Fraction(1, 10**30), Fraction(50)]) == [2, 1, 2]
