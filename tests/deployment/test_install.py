"""The package, installed as a user would, serves from outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.processes import Site

pytestmark = pytest.mark.deployment
ROOT = Path(__file__).resolve().parents[2]


def built_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", [built_wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_it_serves_with_styles_translations_and_both_editions(source, tmp_path):
    environment = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    # The locked versions without their hashes, which pip cannot mix with a source that has none.
    pins = tmp_path / "pins.txt"
    pins.write_text("\n".join(re.findall(r"^\w[^\\\n]*", (ROOT / "requirements/run.txt").read_text(), re.M)))
    pip = [environment / "bin/pip", "install", "--quiet", "--no-compile", "--constraint", pins]
    subprocess.run([*pip, source(tmp_path)], check=True)

    with Site(tmp_path, programs=environment / "bin") as site:
        url = site.serve("--workers", 1)
        front = requests.get(url).text
        assert "Codex CLI" in front
        assets = re.findall(r'"(/static/[^"]+)"', front)
        assert "/static/site.css" in assets
        assert all(requests.get(url + asset).ok for asset in assets)
        assert "방법론" in requests.get(f"{url}/ko/").text
        for label in ("1.0", "2.0"):
            assert requests.get(f"{url}/ko/api/v1/methodologies/{label}").json()["model_translated"]
        for path in ("/admin/login/", "/selfcheck/", "/selfcheck/ask/", "/ko/ranking.png"):
            assert requests.get(url + path).ok, path
        site.run("verify", url)
        site.run("record", "outcomes.jsonl", "--agent", "a", "--task", "t", "--", "true")
        site.run("outcomes", "outcomes.jsonl", "--html", "report.html")
