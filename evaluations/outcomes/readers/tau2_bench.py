"""tau2-bench: a run's settings, its tasks and its simulations."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import rewards, totals
from evaluations.outcomes.readers.batches import Numbered, convert_entries
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.spellings import amount, text

INDEX = "results.json"


class _Agent(Struct):
    llm: str | None = None


class _Environment(Struct):
    domain_name: str = ""


class _Info(Struct):
    num_trials: int = 1
    agent_info: _Agent = msgspec.field(default_factory=_Agent)
    environment_info: _Environment = msgspec.field(default_factory=_Environment)


class _Run(Struct):
    simulations: list[Any] = []
    # The folder format keeps only this summary of them in its results.json.
    simulation_index: list[Any] | None = None
    tasks: list[Any] = []
    info: _Info = msgspec.field(default_factory=_Info)


class _Reward(Struct):
    reward: float | None = None
    reward_breakdown: dict[str, float] | None = None


class _Simulation(Struct):
    task_id: int | str
    reward_info: _Reward | None = None
    reward: float | None = None
    agent_cost: Any = None
    start_time: Any = None
    termination_reason: str | None = None


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and bool({"simulations", "simulation_index"} & document.keys())


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    run = msgspec.convert(document, _Run, strict=False)
    scores = rewards.Scores(fields, "reward")
    # Every domain numbers its tasks from 0.
    domain = run.info.environment_info.domain_name

    def attempt(simulation: _Simulation, number: int) -> Attempt:
        reward = simulation.reward_info or _Reward(simulation.reward)
        passed = scores.verdict({**(reward.reward_breakdown or {}), "reward": reward.reward}, number)
        if simulation.termination_reason == "infrastructure_error":
            fields.notes.tally(totals.COUNTED_HERE, number)
            passed = passed and None
        missed = [check for check, score in (reward.reward_breakdown or {}).items() if score < 1]
        why = f"Failed checks: {', '.join(missed)}" if missed else simulation.termination_reason
        return Attempt(
            task=text(f"{domain}/{simulation.task_id}".removeprefix("/")),
            passed=passed,
            ts=fields.time(simulation.start_time, number),
            agent=text(run.info.agent_info.llm),
            why="" if passed else text(why),
            model=text(run.info.agent_info.llm) or None,
            cost=amount(simulation.agent_cost),
        )

    simulations = enumerate(run.simulations or run.simulation_index or (), 1)
    entries = convert_entries(simulations, _Simulation, attempt, fields.notes)
    yield from totals.checked(entries, fields.notes, total=len(run.tasks) * run.info.num_trials)
    scores.finish()
