"""Comparing a published `scores.json` with the replayed ranking."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from evaluations.audit.verifier.history import History
from evaluations.audit.verifier.ranking import replayed_scores
from evaluations.audit.verifier.sources import SCORES
from ledger.errors import Invalid

# Any other key is compared if both sides have it.
REQUIRED = frozenset({"date", "overall", "axes", "rank"})


class _Row(msgspec.Struct):
    slug: str
    name: str
    axes: dict[str, dict[str, Any]]


class _Document(msgspec.Struct):
    methodology: str | None
    agents: list[_Row]
    unranked: list[_Row] = []


def read_scores(data: bytes) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(data, object_pairs_hook=_without_repeats)
        msgspec.convert(document, _Document)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Invalid(f"{SCORES} is malformed: {error}.") from None
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object gives a key twice")
    return found


def score_differences(published: Mapping[str, Any], history: History) -> Iterator[str]:
    """Each place where the published ranking is not the one that follows from the log."""
    lists = [name for name in ("agents", "unranked") if name in published]
    shown_names = {row["slug"]: row["name"] for name in lists for row in published[name]}
    replayed = replayed_scores(history, shown_names=shown_names)
    if published["methodology"] != replayed["methodology"]:
        yield _differs("The ranking's methodology", published["methodology"], replayed["methodology"])
    for name in lists:
        yield from _list_differences(published[name], replayed[name], name)


def _list_differences(shown: list[dict[str, Any]], due: list[dict[str, Any]], name: str) -> Iterator[str]:
    unmet = {row["slug"]: row for row in due}
    faults: list[str] = []
    for row in shown:
        if row["slug"] in unmet:
            faults += _row_differences(row, unmet.pop(row["slug"]))
        else:
            faults.append(f"“{name}” has a row for {row['slug']} that does not follow from the log.")
    faults += [f"“{name}” leaves out {slug}." for slug in unmet]
    if not faults and [row["slug"] for row in shown] != [row["slug"] for row in due]:
        faults.append(f"“{name}” is not in order of rank and then of name.")
    yield from faults


def _row_differences(shown: dict[str, Any], due: dict[str, Any]) -> Iterator[str]:
    slug = due["slug"]
    for key in due:
        if key not in shown:
            if key in REQUIRED:
                yield f"{slug}: “{key}” is missing."
        elif key != "axes" and shown[key] != due[key]:
            yield _differs(f"{slug}: “{key}”", shown[key], due[key])
    for axis in {**due["axes"], **shown["axes"]}:
        stated, tally = shown["axes"].get(axis), due["axes"].get(axis)
        if (stated and {key: stated.get(key) for key in ("yes", "no", "na", "score")}) != tally:
            yield _differs(f"{slug}: the axis {axis}", stated, tally)


def _differs(what: str, shown: object, due: object) -> str:
    stated, replayed = (json.dumps(value, ensure_ascii=False)[:200] for value in (shown, due))
    return f"{what} is published as {stated}, but the log gives {replayed}."
