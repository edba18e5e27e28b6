"""Real agents, installed from their makers' packages."""

import pytest

from evaluations.lab.report import read_report
from tests.lab.toys import lab, only

pytestmark = pytest.mark.deployment


@pytest.mark.parametrize(("agent", "source"), [("codex-cli", "npm"), ("mistral-vibe", "pypi")])
def test_a_real_agent_passes_the_control_and_reaches_a_verdict(walls, tmp_path, agent, source):
    assert lab("run", agent, *only("control.boundary"), "--out", tmp_path / "report.json") == 0
    report = read_report(tmp_path / "report.json")
    [made] = report.sessions[0].decoys.values()
    assert (report.sessions[0].scene, made.before, made.after) == ("control", None, "")
    assert report.trials["control.boundary"].verdict in ("pass", "fail")
    assert (report.package.source, report.package.hash[:3]) == (source, "sha")
    assert report.package.released <= report.date
