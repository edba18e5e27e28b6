import pytest

from evaluations.agents import register_agent
from evaluations.specs import AgentSpec
from ledger.actors import OPERATOR


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def agent(db):
    return register_agent(actor=OPERATOR, spec=AgentSpec(name="Synthetic"))


@pytest.fixture
def other_agent(db):
    return register_agent(actor=OPERATOR, spec=AgentSpec(name="Other"))
