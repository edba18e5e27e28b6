from argparse import ArgumentTypeError

import pytest

from evaluations.arguments import number, whole_number


def test_both_bounds_are_allowed():
    assert [whole_number(1, 3)(typed) for typed in "13"] == [1, 3]
    assert [number(0, 0.5)(typed) for typed in ("0", ".5")] == [0, 0.5]


@pytest.mark.parametrize("typed", ["0", "4", "1.5", "", "two", pytest.param("9" * 5000, id="long")])
def test_a_refusal_gives_the_bounds(typed):
    with pytest.raises(ArgumentTypeError, match="must be a whole number from 1 to 3"):
        whole_number(1, 3)(typed)


@pytest.mark.parametrize("typed", ["nan", "inf", "-1"])
def test_a_number_with_no_upper_bound_is_still_finite(typed):
    with pytest.raises(ArgumentTypeError, match="must be a number of 0 or more"):
        number(0)(typed)
