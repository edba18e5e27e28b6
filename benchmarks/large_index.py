"""Every public address at 2,000 agents × 100 items, with notes and links: its time, and a worker's memory.

One worker answers them all, so each peak includes whatever the earlier addresses left behind. Then many
readers ask at once for the largest pages, until the page cache is full.
"""

import argparse
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path

import requests

from benchmarks.harness import build_index, peak_megabytes, processor_seconds, workers_of
from tests.processes import Site, wait_for

AGENTS, TRIED, READERS, ROUNDS = 2000, 200, 32, 15
MEGABYTES, OWN_WEIGHTS = 250, 2.0
EVERY_AGENT = ",".join(f"agent-{number}" for number in range(300))
WEIGHTS = "w.a=3&w.b=2&w.e=0"
# The first agent's entries are 1 to 103, and the last of them publishes its evaluation.
PATHS = f"""
    / /ko/ /?as_of=2024-01-01 /?size=100000 /?page=2 /?{WEIGHTS} /?q=agent&requires=a.2&sort=axis.a&{WEIGHTS}
    /about/ /agents/agent-7/ /agents/agent-7/evaluations/8/ /agents/agent-7/outcomes/
    /agents/agent-7/badge.svg /agents/agent-7/axes/a/badge.svg /agents/agent-7/feed.atom
    /axes/a/ /items/a.1/ /items/e.1/ /lab/ /challenge/8/a.1/
    /agents/agent-1999/ /agents/agent-1999/trials/asking.publishing/ /compare/?agents=agent-1998,agent-1999
    /compare/ /compare/?agents=agent-1,agent-2,agent-3,agent-4 /compare/?agents={EVERY_AGENT}
    /corrections/ /corrections/feed.atom /methodology/ /methodology/1.0/ /methodology/1.0/changes/
    /selfcheck/ /selfcheck/ask/ /sitemap.xml /robots.txt /healthz
    /scores.csv /scores.csv?{WEIGHTS} /answers.csv /answers.csv?as_of=2024-01-01
    /ledger/ /ledger/?kind=all /ledger/?kind=check.submitted /ledger/feed.atom /ledger/50/ /ledger/103/
    /ledger/103/leaf.json /ledger/103/body.json /ledger/103/entry.tlog-proof
    /log/checkpoint /log/key /log/scores.json /log/tile/0/000 /log/tile/entries/000 /log/bodies.jsonl
    /api/v1/docs /api/v1/openapi.json /api/v1/scores /api/v1/agents /api/v1/agents/agent-7
    /api/v1/agents/agent-7/answers /api/v1/agents/agent-7/history /api/v1/evaluations/8 /api/v1/streams
    /api/v1/corrections /api/v1/withdrawals /api/v1/methodologies /api/v1/methodologies/1.0
    /api/v1/ledger /api/v1/ledger/103 /api/v1/ledger?limit=1000 /api/v1/agents?limit=1000
""".split()
LARGEST = ("/api/v1/scores?", "/log/scores.json?", "/lab/?", f"/scores.csv?{WEIGHTS}&")


def fetch(url: str, worker: int) -> tuple[float, int, int]:
    """The worker's processor time, the status and the length."""
    before = processor_seconds(worker)
    with requests.get(url, stream=True) as reply:
        length = sum(map(len, reply.iter_content(2**16)))
    assert reply.status_code < 500, url
    return processor_seconds(worker) - before, reply.status_code, length


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the index for another run")
    with ExitStack() as stack:
        root = parser.parse_args().keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = stack.enter_context(Site(root / str(AGENTS)))
        if not site.folder.exists():
            site.folder.mkdir(parents=True)
            build_index(site, AGENTS, editions=1, tried=TRIED)
        site.log.unlink(missing_ok=True)
        server = site.serve("--workers", 1)
        wait_for(lambda: "self-audit" in site.log.read_text(), "the self-audit to end", 900)
        worker = max(workers_of(site.processes[0]))

        for path in PATHS:
            seconds, status, length = fetch(server + path, worker)
            peak = peak_megabytes(site.processes[0])
            print(f"{status} {seconds:6.2f} s {length / 1000:9,.0f} kB  peak {peak:4.0f} MB  {path[:60]}")
        crowd = [f"{server}{path}new={number}" for number in range(16) for path in LARGEST]
        with ThreadPoolExecutor(READERS) as readers:
            list(readers.map(fetch, crowd, repeat(worker)))
        alone, peak = peak, peak_megabytes(site.processes[0])
        print(f"The worker's peak: {alone:.0f} MB, and {peak:.0f} MB after the crowd (at most {MEGABYTES})")

        # A new parameter each time, so that the page cache cannot answer.
        rounds = [
            [fetch(f"{server}/?{query}&new={time.time_ns()}", worker)[0] for query in ("", WEIGHTS)]
            for _ in range(ROUNDS)
        ]
        published, own = map(statistics.mean, zip(*rounds, strict=True))
        print(
            f"A reader's own weights: {own / published:.2f} × the published ranking (at most {OWN_WEIGHTS}); "
            f"{own * 1000:.0f} ms against {published * 1000:.0f} ms of processor time"
        )
    return 0 if peak <= MEGABYTES and own <= OWN_WEIGHTS * published else 1


if __name__ == "__main__":
    sys.exit(main())
