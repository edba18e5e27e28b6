"""What the page benchmarks share: a synthetic index, and load from `wrk` on this machine."""

import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.processes import Site

ITEMS_PER_AXIS, AXES = 20, 5
WORDS = re.findall(r"\w+", "the manual says that each command is logged before it runs and names no setting")


def open_site(site: Site) -> None:
    """Makes this process one of the site's own, so that it can call actions."""
    import django

    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="trustindex.settings")
    django.setup()


def build_index(
    site: Site, agents: int, editions: int, tried: int = 0, items_per_axis: int = ITEMS_PER_AXIS
) -> None:
    """The last `tried` agents also get a lab report each, copied from those that ship."""
    site.run("init", "--empty")
    command = [
        sys.executable,
        "-m",
        "benchmarks.harness",
        *map(str, (agents, editions, tried, items_per_axis)),
    ]
    subprocess.run(
        command, env={**site.environment, "DJANGO_SETTINGS_MODULE": "trustindex.settings"}, check=True
    )


def graded(number: int, items: Sequence[str], seeded: random.Random) -> dict[str, Any]:
    """One agent's evaluation. Each answer has its own note, of about 170 characters, and its own link."""
    checks = [
        {
            "item": item,
            "answer": seeded.choices(["Y", "N", "NA"], (60, 38, 2))[0],
            "note": " ".join(seeded.choices(WORDS, k=30)).capitalize() + ".",
            "evidence": [
                f"https://docs.example.org/agent-{number}/reference/{item}#{seeded.getrandbits(32)}"
            ],
            **({"close_call": True} if seeded.random() < 0.1 else {}),
        }
        for item in items
    ]
    return {"agent": {"name": f"Agent {number}", "maker": f"Maker {number % 300}"}, "checks": checks}


def _publish_editions(agents: int, editions: int, tried: int, items_per_axis: int) -> None:
    """Every agent in every edition, under one methodology: the most that a ranking has to choose from."""
    from evaluations.lab.judging.trials import TRIALS
    from evaluations.publishing.importing import import_evaluations
    from evaluations.specs import EvaluationSpec
    from evaluations.starter import SECOND
    from ledger.actors import OPERATOR
    from methodology.actions import draft_version, publish_version
    from methodology.specs import VersionSpec
    from tests.factories import day, version_spec

    seeded = random.Random(0)
    wording = version_spec(axes=AXES, items_per_axis=items_per_axis).model_dump()
    for item, trial in zip(wording["axes"][-1]["items"], TRIALS if tried else (), strict=False):
        item["trial"] = trial
    draft = draft_version(actor=OPERATOR, spec=VersionSpec.checked(wording))
    items = publish_version(actor=OPERATOR, version=draft).scheme.items
    reports = [json.loads(path.read_bytes()) for path in sorted(SECOND.glob("reports/*.json"))]

    def spec_of(number: int, edition: int) -> EvaluationSpec:
        data = graded(number, items, seeded) | {"date": day(edition)}
        if number >= agents - tried:
            data["lab"] = json.dumps(reports[number % len(reports)] | {"agent": f"agent-{number}"}).encode()
        return EvaluationSpec.checked(data)

    for edition in range(1, editions + 1):
        specs = (spec_of(number, edition) for number in range(agents))
        import_evaluations(actor=OPERATOR, specs=specs, publish=True)


@dataclass(frozen=True)
class Load:
    requests: int
    per_second: float
    errors: int


def load(url: str, connections: int, seconds: int) -> Load:
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", url]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    error_lines = re.findall(r"(?:Socket errors|3xx responses):(.*)", report)
    return Load(
        int(re.findall(r"(\d+) requests in", report)[0]),
        float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0]),
        sum(map(int, re.findall(r"\d+", " ".join(error_lines)))),
    )


def processor_seconds(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def workers_of(server: subprocess.Popen[bytes]) -> list[int]:
    tasks = Path(f"/proc/{server.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]


def peak_megabytes(server: subprocess.Popen[bytes]) -> float:
    """The highest resident size that any one of the server's workers has reached."""
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in workers_of(server))
    return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024


if __name__ == "__main__":
    import django

    django.setup()
    _publish_editions(*map(int, sys.argv[1:]))
