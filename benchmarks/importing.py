"""`import_scores --publish` against the released commit's, in processor time; its lock; and its memory.

A sheet holds only answers. YAML, in one file for each 50 agents, also has a note and a link for each answer.
"""

import argparse
import csv
import os
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.against_release import released_source, site_from
from benchmarks.harness import AXES, ITEMS_PER_AXIS, graded, processor_seconds
from tests.released.source import ROOT

SPEED_UP, MEGABYTES = 4, 400
AGENTS_IN_A_FILE = 50
AXIS_ITEMS = {axis: [f"{axis}.{n + 1}" for n in range(ITEMS_PER_AXIS)] for axis in "abcdefghij"[:AXES]}
ITEMS = [item for items in AXIS_ITEMS.values() for item in items]


class Cost(NamedTuple):
    seconds: float
    locked_seconds: float
    megabytes: float


def write_methodology(path: Path) -> Path:
    wording = {"yes_when": "It is shown.", "not_applicable_when": "It cannot arise."}
    axes = [
        {"id": axis, "title": axis, "items": [{"id": id_, "title": f"Item {id_}", **wording} for id_ in ids]}
        for axis, ids in AXIS_ITEMS.items()
    ]
    path.write_text(yaml.safe_dump({"version": "1.0", "axes": axes}))
    return path


def write_sheet(folder: Path, agents: int) -> list[Path]:
    seeded = random.Random(0)
    with (folder / "scores.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["Item", *(f"Agent {number}" for number in range(agents))])
        rows.writerows([item, *seeded.choices(["Y", "N", "N/A"], (60, 38, 2), k=agents)] for item in ITEMS)
    return [folder / "scores.csv"]


def write_yaml(folder: Path, agents: int) -> list[Path]:
    seeded, paths = random.Random(0), []
    for start in range(0, agents, AGENTS_IN_A_FILE):
        numbers = range(start, min(start + AGENTS_IN_A_FILE, agents))
        paths.append(folder / f"scores-{start}.yaml")
        documents = (graded(number, ITEMS, seeded) for number in numbers)
        paths[-1].write_text(yaml.dump_all(documents, Dumper=yaml.CSafeDumper))
    return paths


def is_locked(database: sqlite3.Connection) -> bool:
    try:
        database.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.OperationalError:
        return True
    return False


def cost_of_import(empty: Path, source: Path, files: list[Path]) -> Cost:
    """Imports into a copy of an empty site, and tries the write lock every 20 ms meanwhile."""
    with site_from(source) as site:
        data = shutil.copytree(empty / "data", site.folder / "data")
        command = site.start("trustindex", "import_scores", *files, "--date", "2024-01-01", "--publish")
        locked = before = 0.0
        with closing(sqlite3.connect(data / "db.sqlite3", timeout=0)) as database:
            while not (ended := os.wait4(command.pid, os.WNOHANG))[0]:
                now = processor_seconds(command.pid)
                locked, before = locked + (now - before) * is_locked(database), now
                time.sleep(0.02)
        _pid, status, usage = ended
        assert status == 0, site.log.read_text()
        return Cost(usage.ru_utime + usage.ru_stime, locked, usage.ru_maxrss / 1024)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="0 leaves out the comparison")
    parser.add_argument("--large", type=int, default=2000, help="agents for the memory; 0 leaves it out")
    parser.add_argument("--formats", nargs="+", choices=["sheet", "yaml"], default=["sheet", "yaml"])
    options, holds = parser.parse_args(), True
    with (
        tempfile.TemporaryDirectory() as scratch,
        released_source() as released,
        site_from(ROOT) as new_site,
        site_from(released) as old_site,
    ):
        folder, sides = Path(scratch), [(new_site.folder, ROOT), (old_site.folder, released)]
        for site in (new_site, old_site):
            site.run("init", "--empty")
            site.run("import_methodology", write_methodology(folder / "methodology.yaml"), "--publish")

        for name in options.formats:
            write = {"sheet": write_sheet, "yaml": write_yaml}[name]
            files = write(folder, 200)
            if pairs := [[cost_of_import(*side, files) for side in sides] for _ in range(options.rounds)]:
                ratio = statistics.median(old.seconds / new.seconds for new, old in pairs)
                new, old = (
                    Cost(*map(statistics.median, zip(*side, strict=True)))
                    for side in zip(*pairs, strict=True)
                )
                print(
                    f"{name}, 200 agents: {ratio:.1f} times faster (at least {SPEED_UP}); "
                    f"{new.seconds:.1f} s against {old.seconds:.1f} s, of which "
                    f"{new.locked_seconds:.1f} s against {old.locked_seconds:.1f} s under the lock"
                )
                holds &= ratio >= SPEED_UP
            if options.large:
                large = cost_of_import(*sides[0], write(folder, options.large))
                print(
                    f"{name}, {options.large} agents: {large.megabytes:.0f} MB (at most {MEGABYTES}); "
                    f"{large.seconds:.1f} s, of which {large.locked_seconds:.1f} s under the lock"
                )
                holds &= large.megabytes <= MEGABYTES
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
