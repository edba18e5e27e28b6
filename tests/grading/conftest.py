import pytest

from tests.factories import make_version
from tests.grading.steps import grade, seat_of, start


@pytest.fixture
def version(db):
    return make_version()


@pytest.fixture
def seat(version, grader):
    """The only grader's, with nothing answered."""
    return seat_of(start(version, grader), grader)


@pytest.fixture
def pair(version, grader, other_grader):
    """An evaluation with two graders, and nothing answered."""
    return start(version, grader, other_grader)


@pytest.fixture
def disputed(pair, grader, other_grader):
    """Both have submitted, and differ on a.2."""
    grade(pair, grader, "YYN-", note="The first note.")
    grade(pair, other_grader, "YNN-", note="The second note.")
    return pair


@pytest.fixture
def settled(seat, grader):
    grade(seat.evaluation, grader, "YYN-")
    return seat.evaluation
