"""An append and a proof may cost at most twice as much in a long log as in a short one.

Each log is a scratch SQLite site in a process of its own, and the two are timed in turn.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django
from django.core.management import call_command

LIMIT = 2.0
BATCH = 50_000
ROUNDS, REPEATS = 15, 20


def check_event(number: int):
    from ledger.writing import Event

    evaluation = number // 100
    body = {"item": "record.actions", "answer": "Y", "note": "The session log lists each command it ran."}
    facts = {"evaluation": evaluation, "agent": f"agent-{evaluation % 1000}"}
    return Event("check.submitted", facts, body, seal=f"evaluation:{evaluation}")


def build_log(folder: Path, size: int) -> float:
    """Returns the processor time that the bulk appends took."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(TRUSTINDEX_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="trustindex.settings")
    django.setup()
    from ledger.actors import OPERATOR
    from ledger.provisioning import provision
    from ledger.writing import append_all

    folder.mkdir()
    call_command("migrate", verbosity=0)
    provision()
    began = time.process_time()
    for start in range(0, size, BATCH):
        append_all(OPERATOR, [check_event(number) for number in range(start, min(start + BATCH, size))])
    return time.process_time() - began


def time_round(seed: int) -> dict[str, float]:
    """Seconds for one committed and signed append, and for one `.tlog-proof` of any entry."""
    from ledger.actors import OPERATOR
    from ledger.reading import log_size
    from ledger.snapshots import Snapshot
    from ledger.writing import append

    operations = {
        "append": lambda seq: append(OPERATOR, check_event(seq)),
        "proof": lambda seq: Snapshot().proof(seq).encode(),
    }
    entries = random.Random(seed).sample(range(log_size()), REPEATS)
    seconds = {}
    for name, operation in operations.items():
        began = time.perf_counter()
        for seq in entries:
            operation(seq)
        seconds[name] = (time.perf_counter() - began) / REPEATS
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", type=int, default=10_000)
    parser.add_argument("--long", type=int, default=1_000_000)
    sizes = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1) as short,
        ProcessPoolExecutor(1) as long,
    ):
        short.submit(build_log, Path(scratch, "short"), sizes.short).result()
        building = long.submit(build_log, Path(scratch, "long"), sizes.long).result()
        rounds = [[log.submit(time_round, seed).result() for log in (short, long)] for seed in range(ROUNDS)]

    print(f"bulk append: {sizes.long / building:,.0f} entries a second of processor time")
    ratios = []
    for name in ("append", "proof"):
        at_short, at_long = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        ratios.append(statistics.median(pair[1][name] / pair[0][name] for pair in rounds))
        print(
            f"{name}: {at_short * 1000:.2f} ms at {sizes.short:,}, "
            f"{at_long * 1000:.2f} ms at {sizes.long:,}; median ratio {ratios[-1]:.2f} (limit {LIMIT})"
        )
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
