"""What the page benchmarks share: a synthetic index, and load from `wrk` on this machine."""

import os
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.processes import Site

ITEMS_PER_AXIS, AXES = 20, 5


def open_site(site: Site) -> None:
    """Makes this process one of the site's own, so that it can call actions."""
    import django

    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="trustindex.settings")
    django.setup()


def build_index(site: Site, agents: int, editions: int, items_per_axis: int = ITEMS_PER_AXIS) -> None:
    site.run("init", "--empty")
    command = [sys.executable, "-m", "benchmarks.harness", *map(str, (agents, editions, items_per_axis))]
    subprocess.run(
        command, env={**site.environment, "DJANGO_SETTINGS_MODULE": "trustindex.settings"}, check=True
    )


def _publish_editions(agents: int, editions: int, items_per_axis: int) -> None:
    """Every agent in every edition, under one methodology: the most that a ranking has to choose from."""
    from evaluations.publishing.importing import import_evaluations
    from ledger.actors import OPERATOR
    from tests.factories import day, evaluation_spec, make_version

    seeded = random.Random(0)
    version = make_version(axes=AXES, items_per_axis=items_per_axis)
    items = version.scheme.items
    for edition in range(1, editions + 1):
        specs = [
            evaluation_spec(
                f"Agent {number}",
                "".join(seeded.choices("YN-", (60, 38, 2), k=len(items))),
                version,
                day(edition),
                close_calls=seeded.sample(items, 10),
            )
            for number in range(agents)
        ]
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


def peak_megabytes(server: subprocess.Popen[bytes]) -> float:
    """The highest resident size that any one of the server's workers has reached."""
    children = (
        pid
        for task in Path(f"/proc/{server.pid}/task").iterdir()
        for pid in (task / "children").read_text().split()
    )
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in children)
    return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024


if __name__ == "__main__":
    import django

    django.setup()
    _publish_editions(*map(int, sys.argv[1:]))
