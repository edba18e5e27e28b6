"""Times the whole of `trustindex outcomes --json`, start-up included, against a bare `json.loads` loop."""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

TASKS = 5000
AGENTS = ("builder", "reviewer", "fixer")
MAX_RATIO, MAX_MEGABYTES, MAX_GROWTH = 1.5, 300, 11

BARE_LOOP = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
# Numbers, ids and paths make nearly every reason different, as in a real ledger.
REASONS = (
    'exit=1 Traceback (most recent call last):\n  File "app/views.py", line {n}\nAssertionError: {n} != {m}',
    "exit=1 KeyError: 'user_{n}'",
    "exit=1 HTTPError: HTTP 429 for request {id:016x}",
    "exit=2 FileNotFoundError: No such file or directory: /tmp/build-{id:x}/out.json",
    "exit=124 timed out after {m} seconds",
)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def write_ledger(path: Path, lines: int) -> None:
    chance = random.Random(1)
    skill = [chance.betavariate(8.5, 1.5) for _ in range(TASKS)]
    with path.open("w", encoding="utf-8") as file:
        for number in range(lines):
            task = chance.randrange(TASKS)
            passed = chance.random() < skill[task]
            why = "exit=0"
            if not passed:
                values = {
                    "n": chance.randrange(10**5),
                    "m": chance.randrange(600),
                    "id": chance.getrandbits(64),
                }
                why = chance.choice(REASONS).format(**values)
            line = {
                "ts": datetime.fromtimestamp(1_780_000_000 + number, UTC).isoformat().replace("+00:00", "Z"),
                "task": f"task-{task}",
                "goal": "Tests pass",
                "agent": chance.choice(AGENTS),
                "passed": passed,
                "why": why,
                "confidence": round(chance.betavariate(8, 2), 2),
            }
            file.write(json.dumps(line) + "\n")


def write_ten_years(ledger: Path, longer: Path) -> None:
    """The same lines in each of ten years, which is much quicker than drawing new ones."""
    with longer.open("wb") as file:
        for year in range(2026, 2036):
            with ledger.open("rb") as source:
                while lines := source.readlines(2**20):
                    file.write(b"".join(lines).replace(b'"ts": "2026', b'"ts": "%d' % year))


def run(*arguments: str) -> tuple[Cost, bytes]:
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(f"{arguments} failed")
        output.seek(0)
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6), output.read()


def outcomes(path: Path, lines: int) -> Cost:
    cost, output = run("-m", "trustindex", "outcomes", str(path), "--json")
    if json.loads(output)["total"] != lines:
        raise SystemExit("The report does not count every line")
    return cost


def compare(label: str, pairs: list[tuple[Cost, Cost]], limit: float) -> bool:
    ratio = statistics.median(ours.seconds / base.seconds for ours, base in pairs)
    cpu = statistics.median(ours.cpu_seconds / base.cpu_seconds for ours, base in pairs)
    ours, base = (statistics.median(cost.seconds for cost in side) for side in zip(*pairs, strict=True))
    print(
        f"{label}: {ratio:.2f}× (at most {limit}); {ours:.2f} s against {base:.2f} s; {cpu:.2f}× in CPU time"
    )
    return ratio <= limit


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-growth", action="store_true", help="skip the ledger of ten times the lines")
    arguments = parser.parse_args()
    lines = arguments.lines
    with tempfile.TemporaryDirectory() as folder:
        ledger, longer = Path(folder, "ledger.jsonl"), Path(folder, "longer.jsonl")
        write_ledger(ledger, lines)
        pairs = [
            (outcomes(ledger, lines), run("-c", BARE_LOOP, str(ledger))[0]) for _ in range(arguments.rounds)
        ]
        met = [compare(f"{lines:,} lines against json.loads", pairs, MAX_RATIO)]
        megabytes = max(ours.megabytes for ours, _ in pairs)
        print(f"Peak memory: {megabytes:.0f} MB (under {MAX_MEGABYTES})")
        met.append(megabytes < MAX_MEGABYTES)
        if not arguments.no_growth:
            write_ten_years(ledger, longer)
            pairs = [
                (outcomes(longer, 10 * lines), outcomes(ledger, lines))
                for _ in range(min(3, arguments.rounds))
            ]
            met.append(compare("Ten times the lines", pairs, MAX_GROWTH))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
