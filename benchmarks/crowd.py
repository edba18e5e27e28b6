"""200 connections for 60 seconds while an editor publishes: errors, and stale scores. Needs `wrk`."""

import argparse
import itertools
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from benchmarks.harness import load, open_site, peak_megabytes
from tests.processes import Site

CONNECTIONS, SECONDS = 200, 60
READS_PER_CORRECTION = 4


def publish_and_read(url: str) -> tuple[int, int]:
    """Returns the number of corrections, and of the reads straight after them that showed an older score."""
    from evaluations.models import Evaluation
    from methodology.scoring import rounded
    from tests.factories import make_correction

    evaluation = Evaluation.objects.get(agent__slug="aider", version__label="2.0")
    corrections = stale = 0
    deadline = time.monotonic() + SECONDS
    for answer in itertools.takewhile(lambda _: time.monotonic() < deadline, itertools.cycle("YN")):
        expected = rounded(make_correction(evaluation, "record.rates", answer).score.overall)
        corrections += 1
        # Each read is a new connection, so they fall on both workers.
        for _ in range(READS_PER_CORRECTION):
            agents = requests.get(f"{url}/api/v1/scores").json()["agents"]
            stale += next(agent["overall"] for agent in agents if agent["slug"] == "aider") != expected
        time.sleep(0.25)
    return corrections, stale


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="", help="the URL of an empty PostgreSQL database")
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, DATABASE_URL=parser.parse_args().database) as site,
    ):
        url = site.serve("--workers", 2)
        open_site(site)
        with ThreadPoolExecutor() as pool:
            crowds = [
                pool.submit(load, url + path, CONNECTIONS // 2, SECONDS) for path in ("/", "/api/v1/scores")
            ]
            corrections, stale = publish_and_read(url)
        loads = [crowd.result() for crowd in crowds]
        print(
            f"{sum(each.requests for each in loads):,} requests, {sum(each.errors for each in loads)} errors"
        )
        print(f"{corrections} corrections, {READS_PER_CORRECTION} reads after each, {stale} stale")
        print(f"A worker's peak: {peak_megabytes(site.processes[0]):.0f} MB")


if __name__ == "__main__":
    main()
