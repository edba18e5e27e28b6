"""What a first `serve` does before it listens, against the released commit's, in processor time."""

import argparse
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from tests.processes import Site
from tests.released.source import ROOT, unpack_release

LIMIT = 2.0


def first_run_seconds(source: Path) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory() as folder, Site(folder, source=source) as site:
        before = spent()
        site.run("init")
        site.run("self_audit")
        return spent() - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        if not unpack_release(Path(folder)):
            raise SystemExit("This copy has no git history with the released commit.")
        # The first pair compiles both sources, and is left out.
        pairs = [(first_run_seconds(ROOT), first_run_seconds(Path(folder))) for _ in range(rounds + 1)][1:]
    ratio = statistics.median(new / old for new, old in pairs)
    new, old = map(statistics.median, zip(*pairs, strict=True))
    print(f"A first run: {ratio:.2f}× (at most {LIMIT}); {new:.2f} s against {old:.2f} s of CPU time")
    return 0 if ratio <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
