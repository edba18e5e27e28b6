"""What a first `serve` does before it listens, against the released commit's, in processor time."""

import argparse
import sys
from pathlib import Path

from benchmarks.against_release import processor_seconds, released_source, report, site_from
from tests.released.source import ROOT

LIMIT = 2.0


def first_run_seconds(source: Path) -> float:
    with site_from(source) as site:
        return processor_seconds(site, "init") + processor_seconds(site, "self_audit")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    with released_source() as release:
        pairs = [(first_run_seconds(ROOT), first_run_seconds(release)) for _ in range(rounds + 1)]
    return 0 if report("A first run", pairs, LIMIT) else 1


if __name__ == "__main__":
    sys.exit(main())
