import pytest

from methodology.profile import today
from tests.factories import make_evaluation, make_version


@pytest.fixture
def evaluation(db):
    """It is of today, so that the inbox starts empty."""
    return make_evaluation("Alpha", "YNYN", make_version(), today())
