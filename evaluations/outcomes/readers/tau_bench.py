"""tau-bench: a list of trials, each with a reward."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import rewards, totals
from evaluations.outcomes.readers.batches import Numbered, convert_entries
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.spellings import text


class _Reward(Struct):
    info: dict[str, Any] = {}


class _Info(Struct):
    reward_info: _Reward | None = None
    error: Any = None


class _Trial(Struct):
    task_id: int | str
    reward: float | None = None
    trial: Any = None
    info: _Info | None = None


def recognises(document: Any) -> bool:
    return isinstance(document, list) and any(
        isinstance(row, dict) and {"task_id", "reward"} <= row.keys() for row in document
    )


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    scores = rewards.Scores(fields, "reward")
    tasks, rounds = set(), set()

    def attempt(trial: _Trial, number: int) -> Attempt:
        tasks.add(trial.task_id)
        rounds.add(text(trial.trial))
        passed = scores.verdict({"reward": trial.reward}, number)
        return Attempt(text(trial.task_id), passed, why="" if passed else _why(trial.info or _Info()))

    yield from convert_entries(enumerate(document, 1), _Trial, attempt, fields.notes)
    # The harness tries every task in each round.
    totals.warn_if_unfinished(fields.notes, found=len(document), planned=len(tasks) * len(rounds - {""}))
    scores.finish()


def _why(info: _Info) -> str:
    if info.error:
        return text(info.error)
    if info.reward_info is None:
        return "Ended before it could be scored"
    if "r_outputs" in info.reward_info.info:
        return "A required output was not given"
    return "The database did not end in the expected state"
