"""The scores that the first edition must give."""

import csv
from pathlib import Path


def expected_scores():
    with Path(__file__).with_name("expected-scores.csv").open() as expected:
        return list(csv.DictReader(expected))


def score_rows(agents):
    """The API's agents, as rows of that file."""
    return [
        {
            "agent": agent["slug"],
            "overall": str(agent["overall"]),
            **{axis: str(tally["score"]) for axis, tally in agent["axes"].items()},
        }
        for agent in agents
    ]
