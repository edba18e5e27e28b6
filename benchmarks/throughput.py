"""Cached pages against a bare Django view of the same bytes under gunicorn, two workers each. Needs `wrk`."""

import argparse
import statistics
import tempfile
from pathlib import Path

import requests

from benchmarks.harness import load
from tests.processes import Site, free_port, wait_for

PATHS = {"front": "/", "scores": "/api/v1/scores"}
ROUNDS, SECONDS, CONNECTIONS = 5, 3, 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="", help="the URL of an empty PostgreSQL database")
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, DATABASE_URL=parser.parse_args().database) as site,
    ):
        ours = site.serve("--workers", 2)
        for name, path in PATHS.items():
            (site.folder / f"{name}.body").write_bytes(requests.get(ours + path).content)
        address = f"127.0.0.1:{free_port()}"
        here = Path(__file__).parent
        site.start(
            "gunicorn", "--workers", 2, "--bind", address, "--pythonpath", here, "bare_django:application"
        )
        wait_for(lambda: requests.get(f"http://{address}/front").ok, "gunicorn")

        for name, path in PATHS.items():
            ratios = []
            for _ in range(ROUNDS):
                bare, cached = (
                    load(url, CONNECTIONS, SECONDS) for url in (f"http://{address}/{name}", ours + path)
                )
                if bare.errors or cached.errors:
                    raise SystemExit(f"Requests failed: {bare}, {cached}")
                ratios.append(cached.per_second / bare.per_second)
            print(f"{path}: {statistics.median(ratios):.2f} × ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
