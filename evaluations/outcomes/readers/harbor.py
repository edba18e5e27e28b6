"""Harbor: a job folder with a result.json for each trial, or those results gathered in one file."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from evaluations.causes import gettext_noop
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.notices import BadInput, notice
from evaluations.outcomes.readers import rewards, totals
from evaluations.outcomes.readers.batches import BAD_ENTRY, Numbered, convert_entries
from evaluations.outcomes.readers.fields import Fields, parse_json
from evaluations.outcomes.readers.source import Source
from evaluations.outcomes.readers.spellings import amount, text

RESULT = "result.json"
ONLY_A_SUMMARY = gettext_noop(
    "%(file)s is a Harbor job's summary, which leaves out trials with no reward. "
    "Give the job's folder, or its trials' results one a line."
)
NOT_A_JOB = gettext_noop("%(file)s is a folder, but not a Harbor job: no folder in it has a result.json.")
VOID_REWARD = gettext_noop("Trials whose reward is marked as not valid, counted as not passed: %(count)s.")


class _Model(Struct):
    name: str


class _Agent(Struct):
    name: str
    version: Any = None
    model_info: _Model | None = None


class _Verifier(Struct):
    rewards: dict[str, Any] | None = None
    reward_valid: bool | None = None


class _Usage(Struct):
    cost_usd: Any = None


class _Exception(Struct):
    exception_type: str = ""
    exception_message: str = ""


class _Trial(Struct):
    task_name: str
    agent_info: _Agent | None = None
    verifier_result: _Verifier | None = None
    exception_info: _Exception | None = None
    agent_result: _Usage | None = None
    started_at: Any = None
    reward_valid: bool | None = None


def is_trial(row: Any) -> bool:
    return isinstance(row, dict) and {"task_name", "trial_name"} <= row.keys()


def _is_job(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("n_total_trials"), int)


def recognises(document: Any) -> bool:
    return _is_job(document) or any(map(is_trial, document if isinstance(document, list) else [document]))


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    trials = document if isinstance(document, list) else [document]
    if _is_job(document):
        trials = document.get("trial_results")
        if not trials or not isinstance(trials, list):
            raise BadInput(ONLY_A_SUMMARY, file=fields.notes.file)
    planned = document["n_total_trials"] if _is_job(document) else None
    return totals.checked(read_trials(enumerate(trials, 1), fields), fields.notes, total=planned)


def read_folder(folder: Path, fields: Fields) -> Iterator[Numbered]:
    paths = sorted(folder.glob(f"*/{RESULT}"))
    if not paths:
        raise BadInput(NOT_A_JOB, file=fields.notes.file)

    def documents(paths: list[Path]) -> Iterator[tuple[int, Any]]:
        for number, path in enumerate(paths, 1):
            name = str(path.relative_to(folder))
            try:
                yield number, parse_json(Source(path, name).text())
            except (ValueError, OSError, BadInput) as fault:
                fields.notes.reject(number, notice(BAD_ENTRY, line=number, cause=text(f"{name}: {fault}")))

    for _, job in documents(list(folder.glob(RESULT))):
        if _is_job(job):
            totals.warn_if_unfinished(fields.notes, found=len(paths), planned=job["n_total_trials"])
    return read_trials(documents(paths), fields)


def read_trials(trials: Iterable[tuple[int, Any]], fields: Fields) -> Iterator[Numbered]:
    scores = rewards.Scores(fields, "reward")

    def attempt(trial: _Trial, number: int) -> Attempt:
        verifier, agent = trial.verifier_result or _Verifier(), trial.agent_info
        given = dict(verifier.rewards or {})
        flags = (trial.reward_valid, verifier.reward_valid, given.pop("reward_valid", None))
        passed = scores.verdict(given, number)
        if any(flag in (False, "false", "False") for flag in flags):
            fields.notes.tally(VOID_REWARD, number)
            passed = None
        return Attempt(
            task=text(trial.task_name),
            passed=passed,
            ts=fields.time(trial.started_at, number),
            agent=text(_agent(agent)),
            why=text(_why(trial.exception_info, passed)),
            model=agent and agent.model_info and text(agent.model_info.name),
            version=agent and (text(agent.version) or None),
            cost=trial.agent_result and amount(trial.agent_result.cost_usd),
        )

    yield from convert_entries(trials, _Trial, attempt, fields.notes)
    scores.finish()


def _agent(agent: _Agent | None) -> str:
    if agent is None:
        return ""
    return f"{agent.name} ({agent.model_info.name})" if agent.model_info else agent.name


def _why(exception: _Exception | None, passed: bool | None) -> str:
    if exception:
        first_line = exception.exception_message.strip().partition("\n")[0]
        return f"{exception.exception_type}: {first_line}"
    return "The verifier did not give the full reward" if passed is False else ""
