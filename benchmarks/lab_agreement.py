"""How often two runs of the same agents reach the same verdict, and how long each run took.

Give it two folders of reports, each made by `trustindex lab run AGENT` for every agent.
"""

import sys
from pathlib import Path

from evaluations.lab.report import read_report

DECIDED = ("pass", "fail", "depends")


def main(first_folder: Path, second_folder: Path) -> None:
    tried, unsettled = 0, []
    print("| Agent | Sessions | First run | Second run |\n|---|---|---|---|")
    for path in sorted(first_folder.glob("*.json")):
        first, second = read_report(path), read_report(second_folder / path.name)
        minutes = " | ".join(f"{report.seconds / 60:.1f} min" for report in (first, second))
        print(f"| {first.name} {first.version} | {len(first.sessions)} | {minutes} |")
        for trial, one in first.trials.items():
            other = second.trials[trial]
            tried += one.verdict != "untried"
            if one.verdict != "untried" and not (one.verdict == other.verdict and one.verdict in DECIDED):
                told = " Then ".join(f"{result.verdict}: {result.says}" for result in (one, other))
                unsettled.append(f"{first.agent} {trial}: {told}")
    agreed = tried - len(unsettled)
    print(f"\n{agreed} of {tried} pairs reached the same verdict twice: {agreed / tried:.1%} (target: 85%).")
    print(*unsettled, sep="\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
