"""`export_site` with ten times the agents. `--agents` sets the smaller number."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.against_release import processor_seconds
from benchmarks.harness import build_index
from tests.processes import Site

URL = "https://example.org/index/"
# With few items, work that grows with the square of the agents is not hidden by the ledger's pages.
ITEMS_PER_AXIS = 2


def export(site: Site, name: str) -> tuple[float, float]:
    """The seconds on the clock, and those of the processor, for an export to a new folder."""
    began = time.perf_counter()
    processor = processor_seconds(site, "export_site", name, "--url", URL)
    return time.perf_counter() - began, processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, default=25)
    parser.add_argument("--rounds", type=int, default=1)
    asked = parser.parse_args()
    sizes = (asked.agents, 10 * asked.agents)
    with tempfile.TemporaryDirectory() as folder:
        sites = [Site(Path(folder, str(agents))) for agents in sizes]
        for site, agents in zip(sites, sizes, strict=True):
            site.folder.mkdir()
            build_index(site, agents, editions=1, items_per_axis=ITEMS_PER_AXIS)
        rounds = [[export(site, f"site-{number}") for site in sites] for number in range(asked.rounds)]
    for place, measure in enumerate(("On the clock", "Processor time")):
        small, large = (statistics.median(each[size][place] for each in rounds) for size in (0, 1))
        print(
            f"{measure}: {large / small:.2f} × as long "
            f"({small:.1f} s for {sizes[0]} agents, {large:.1f} s for {sizes[1]}); the target is at most 11"
        )


if __name__ == "__main__":
    main()
