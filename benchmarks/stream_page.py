"""A stream's page, uncached, costs the same at 1,000,000 lines as at 1,000. The two are timed in turn."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import open_site
from benchmarks.outcomes import run, write_ledger
from tests.processes import Site

SHORT = 1000
# A long stream has more to draw, up to each chart's and table's fixed limit.
LIMIT = 1.5


def import_stream(folder: Path, lines: int) -> None:
    ledger = folder / f"{lines}.jsonl"
    write_ledger(ledger, lines)
    words = ["import_outcomes", "synthetic", str(ledger), "--stream", str(lines), "--publish"]
    cost, _ = run("-m", "trustindex", *words)
    print(
        f"Importing {lines:,} lines ({ledger.stat().st_size / 1e6:.0f} MB): "
        f"{cost.cpu_seconds:.1f} s of CPU time, {cost.megabytes:.0f} MB at most"
    )


def page_seconds(lines: int) -> float:
    from django.test import Client

    began = time.process_time()
    response = Client(SERVER_NAME="localhost").get("/agents/synthetic/outcomes/", {"stream": lines})
    seconds = time.process_time() - began
    if f"of {lines:,} attempts passed" not in response.text:
        raise SystemExit("The page does not count every line")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=40)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("init", "--empty")
        open_site(site)
        from evaluations.agents import register_agent
        from evaluations.specs import AgentSpec
        from ledger.actors import OPERATOR

        register_agent(actor=OPERATOR, spec=AgentSpec(name="Synthetic"))
        for lines in (SHORT, arguments.lines):
            import_stream(site.folder, lines)
        pairs = [(page_seconds(arguments.lines), page_seconds(SHORT)) for _ in range(arguments.rounds)]
    ratio = statistics.median(long / short for long, short in pairs)
    long, short = (statistics.median(side) * 1000 for side in zip(*pairs, strict=True))
    print(f"The page: {ratio:.2f}× (at most {LIMIT}); {long:.1f} ms against {short:.1f} ms of CPU time")
    return 0 if ratio <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
