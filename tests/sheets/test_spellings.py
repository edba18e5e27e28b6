import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.causes import Cause
from evaluations.spellings import read_answer, read_date


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        ("Y", ["Y", "yes", "TRUE", "1", "1.0", "1,00", "O", "○", "예", " Yes. ", "Ｙ", "１"]),
        ("N", ["n", "No", "false", "0", "0.0", "X", "아니요", "아니오", "Not shown"]),
        ("NA", ["N/A", "na", "n.a.", "N / A", "해당 없음", "해당없음", "Not applicable"]),
    ],
)
def test_an_answer_is_read_however_it_is_spelled(answer, spellings):
    assert {read_answer(typed) for typed in spellings} == {answer}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" ", "blank"), ("0.5", "part of a point"), ("½", "part of a point"), ("0,5", "part of a point")]
    + [(typed, "not an answer") for typed in ("2", "10", "-1", "Y?", "-", "#N/A", "NaN", "1.5")],
)
def test_what_is_no_answer_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Cause, match=cause):
        read_answer(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "2024-05-21",
        "2024/5/21",
        "2024. 5. 21.",
        "20240521",
        "2024년 5월 21일",
        "21 May 2024",
        "5/21/2024",
        "21.05.2024",
    ],
)
def test_a_date_is_read_however_it_is_spelled(typed):
    assert read_date(typed) == datetime.date(2024, 5, 21)


@pytest.mark.parametrize(
    "typed", ["01/02/2024", "May 2024", "2024", "21/5/24", "2024-02-30", "45433", "soon", ""]
)
def test_a_date_that_is_not_one_certain_day_is_refused(typed):
    with pytest.raises(Cause, match="YYYY-MM-DD"):
        read_date(typed)


@given(
    st.dates(datetime.date(1990, 1, 1), datetime.date(2090, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%Y-%m-%dT%H:%M"]),
)
def test_a_date_is_never_read_as_another(date, pattern):
    try:
        assert read_date(date.strftime(pattern)) == date
    except Cause:
        assert date.day <= 12
