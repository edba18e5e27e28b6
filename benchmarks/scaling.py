"""Uncached pages with 1,000 agents against 100, each with 100 items in 5 editions; and a worker's memory."""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import requests

from benchmarks.harness import build_index, peak_megabytes
from tests.processes import Site, wait_for

SIZES, EDITIONS, ROUNDS = (100, 1000), 5, 25
PATHS = ("/", "/agents/agent-7/", "/?as_of=2024-01-03")


def seconds_for(url: str) -> float:
    start = time.perf_counter()
    requests.get(url).raise_for_status()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the two indexes for another run")
    with ExitStack() as stack:
        root = parser.parse_args().keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = []
        for agents in SIZES:
            site = stack.enter_context(Site(root / str(agents), TRUSTINDEX_PAGE_CACHE_MB="0"))
            if not site.folder.exists():
                site.folder.mkdir(parents=True)
                build_index(site, agents, EDITIONS)
            site.log.unlink(missing_ok=True)
            servers.append(site.serve("--workers", 1))
            wait_for(lambda log=site.log: "self-audit" in log.read_text(), "the self-audit to end", 900)

        for path in PATHS:
            rounds = [[seconds_for(server + path) for server in servers] for _ in range(ROUNDS)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            print(f"{path}: {large / small:.2f} × as long ({small * 1000:.0f} ms, {large * 1000:.0f} ms)")
        print(f"The worker's peak, after those pages: {peak_megabytes(site.processes[0]):.0f} MB")
        for path in (
            "/api/v1/scores",
            "/scores.csv",
            "/answers.csv",
            "/items/a.1/",
            "/selfcheck/",
            "/ledger/",
        ):
            seconds_for(servers[-1] + path)
        print(f"And after the API and the downloads: {peak_megabytes(site.processes[0]):.0f} MB")


if __name__ == "__main__":
    main()
