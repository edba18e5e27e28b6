"""Times the whole of `trustindex outcomes --json`, start-up included, against a bare `json.loads` loop.

Times are processor time. It also measures the memory that a long ledger and a large report need.
"""

import argparse
import csv
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

TASKS = 5000
AGENTS = ("builder", "reviewer", "fixer")
MAX_RATIO, MAX_CSV_RATIO, MAX_GROWTH = 0.7, 2, 11
MAX_MEGABYTES, REPORT_MEGABYTES, MEMORY_CAP = 400, 480, 10**9
PARTS = ("speed", "growth", "report")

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


def write_csv(ledger: Path, path: Path) -> None:
    with ledger.open(encoding="utf-8") as source, path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for number, line in enumerate(map(json.loads, source)):
            writer.writerows([line.values()] if number else [line, line.values()])


def write_report(path: Path) -> int:
    """A tau-bench report that is mostly transcripts, as real ones are. Returns its number of trials."""
    transcript = json.dumps([{"role": "user", "content": "Please change my flight. " * 12}] * 40)
    trials = REPORT_MEGABYTES * 10**6 // len(transcript)
    with path.open("w", encoding="utf-8") as file:
        for n in range(trials):
            file.write(f'{"," if n else "["}{{"task_id":{n % TASKS},"reward":{n % 2},"traj":{transcript}}}')
        file.write("]")
    return trials


def run(*arguments: str, cap: int = resource.RLIM_INFINITY) -> tuple[Cost, bytes]:
    # As in an installed copy, Python keeps its compiled modules.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            stdout=output,
            env=environment,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"{arguments} failed")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6), output.read()


def outcomes(path: Path, lines: int, cap: int = resource.RLIM_INFINITY) -> Cost:
    cost, output = run("-m", "trustindex", "outcomes", str(path), "--json", cap=cap)
    if json.loads(output)["total"] != lines:
        raise SystemExit("The report does not count every line")
    return cost


def compare(label: str, pairs: list[tuple[Cost, Cost]], limit: float) -> bool:
    ratio = statistics.median(ours.cpu_seconds / base.cpu_seconds for ours, base in pairs)
    ours, base = (statistics.median(cost.cpu_seconds for cost in side) for side in zip(*pairs, strict=True))
    megabytes = max(cost.megabytes for cost, _ in pairs)
    print(f"{label}: {ratio:.2f}× (at most {limit}); {ours:.2f} s against {base:.2f} s; {megabytes:.0f} MB")
    return ratio <= limit


def measure(part: str, ledger: Path, lines: int, rounds: int) -> list[bool]:
    other = ledger.with_name("other")
    if part == "report":
        cost = outcomes(other, write_report(other), MEMORY_CAP)
        print(f"A {REPORT_MEGABYTES} MB report under a 1 GB cap: read, peak {cost.megabytes:.0f} MB")
        return [True]
    if not ledger.exists():
        write_ledger(ledger, lines)
        run("-m", "trustindex", "outcomes", "--help")
    if part == "growth":
        write_ten_years(ledger, other)
        longer = outcomes(other, 10 * lines)
        met = compare("Ten times the lines", [(longer, outcomes(ledger, lines))], MAX_GROWTH)
        return [met, longer.megabytes < MAX_MEGABYTES]
    write_csv(ledger, other)
    costs = [
        (run("-c", BARE_LOOP, str(ledger))[0], outcomes(ledger, lines), outcomes(other, lines))
        for _ in range(rounds)
    ]
    return [
        compare(f"{lines:,} lines against json.loads", [(ours, bare) for bare, ours, _ in costs], MAX_RATIO),
        compare("As CSV, against JSON lines", [(as_csv, ours) for _, ours, as_csv in costs], MAX_CSV_RATIO),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-growth", action="store_true", help="skip the ledger of ten times the lines")
    parser.add_argument("--only", choices=PARTS, help="measure one part")
    arguments = parser.parse_args()
    parts = [part for part in PARTS if arguments.only in (None, part)]
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            if not (part == "growth" and arguments.no_growth):
                met += measure(part, Path(folder, "ledger.jsonl"), arguments.lines, arguments.rounds)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
