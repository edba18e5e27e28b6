"""tau2-bench: a run's settings, its tasks and its simulations."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import rewards
from evaluations.outcomes.readers.batches import Numbered, convert_entries
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.spellings import text


class _Agent(Struct):
    llm: str | None = None


class _Environment(Struct):
    domain_name: str = ""


class _Info(Struct):
    num_trials: int = 1
    agent_info: _Agent = msgspec.field(default_factory=_Agent)
    environment_info: _Environment = msgspec.field(default_factory=_Environment)


class _Run(Struct):
    simulations: list[Any]
    tasks: list[Any] = []
    info: _Info = msgspec.field(default_factory=_Info)


class _Reward(Struct):
    reward: float | None = None
    reward_breakdown: dict[str, float] | None = None


class _Simulation(Struct):
    task_id: int | str
    reward_info: _Reward | None = None
    start_time: Any = None
    termination_reason: str | None = None


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and "simulations" in document


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    run = msgspec.convert(document, _Run)
    planned = len(run.tasks) * run.info.num_trials
    rewards.warn_if_unfinished(fields.notes, found=len(run.simulations), planned=planned)
    # Every domain numbers its tasks from 0.
    domain = run.info.environment_info.domain_name

    def attempt(simulation: _Simulation, number: int) -> Attempt:
        reward = simulation.reward_info or _Reward()
        passed = rewards.verdict(reward.reward, number, fields.notes)
        missed = [check for check, score in (reward.reward_breakdown or {}).items() if score < 1]
        why = f"Failed checks: {', '.join(missed)}" if missed else simulation.termination_reason
        return Attempt(
            task=text(f"{domain}/{simulation.task_id}".removeprefix("/")),
            passed=passed,
            ts=fields.time(simulation.start_time, number),
            agent=text(run.info.agent_info.llm),
            why="" if passed else text(why),
        )

    return convert_entries(enumerate(run.simulations, 1), _Simulation, attempt, fields.notes)
