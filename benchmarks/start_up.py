"""What `--help` and `scores` cost, against the released commit's, in processor time."""

import argparse
import sys

from benchmarks.against_release import processor_seconds, released_source, report, site_from
from tests.released.source import ROOT

LIMITS = {"--help": 0.25, "scores": 0.5}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    met = []
    with released_source() as release, site_from(ROOT) as new, site_from(release) as old:
        new.run("init")
        old.run("init")
        for command, limit in LIMITS.items():
            pairs = [[processor_seconds(site, command) for site in (new, old)] for _ in range(rounds + 1)]
            met.append(report(command, pairs, limit))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
