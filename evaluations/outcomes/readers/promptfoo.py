"""promptfoo: the JSON or JSON Lines that `promptfoo eval --output` writes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from evaluations.causes import gettext_noop, shortened
from evaluations.outcomes.attempts import Attempt
from evaluations.outcomes.readers import totals
from evaluations.outcomes.readers.batches import Numbered, checked_entries
from evaluations.outcomes.readers.fields import Fields
from evaluations.outcomes.readers.naming import TaskNames
from evaluations.outcomes.readers.rewards import Scores
from evaluations.outcomes.readers.spellings import amount, text

LONGEST_LABEL = 200
NO_ASSERTIONS = gettext_noop(
    "Tests with no assertion, which promptfoo passes, counted here as not passed: %(count)s. "
    "--passed-field success counts them as promptfoo does."
)


class _Provider(Struct):
    id: str | None = None
    label: str | None = None


class _Grading(Struct):
    reason: str | None = None


class _Test(Struct):
    description: str | None = None
    vars: dict[str, Any] | None = None
    asserts: Any = msgspec.field(default=None, name="assert")


class _Result(Struct, rename="camel"):
    success: bool | None = None
    score: Any = None
    named_scores: dict[str, Any] | None = None
    error: Any = None
    grading_result: _Grading | None = None
    provider: _Provider | str | None = None
    prompt_idx: int = 0
    test_idx: int | None = None
    test_case: _Test = msgspec.field(default_factory=_Test)
    description: str | None = None
    vars: dict[str, Any] | None = None
    cost: Any = None

    @property
    def model(self) -> str:
        provider = self.provider or ""
        return text(provider if isinstance(provider, str) else provider.label or provider.id)


class _Stats(Struct):
    successes: int | None = None
    failures: int = 0
    errors: int = 0


class _Summary(Struct):
    results: list[Any]
    stats: _Stats = msgspec.field(default_factory=_Stats)
    timestamp: Any = None


def is_result(row: Any) -> bool:
    return isinstance(row, dict) and "success" in row and bool({"promptIdx", "gradingResult"} & row.keys())


def _summary_in(document: Any) -> Any:
    if isinstance(document, list):
        return {"results": document}
    inner = document.get("results") if isinstance(document, dict) else None
    return inner if isinstance(inner, dict) else document


def recognises(document: Any) -> bool:
    summary = _summary_in(document)
    if not isinstance(summary, dict) or not isinstance(summary.get("results"), list):
        return False
    stats = summary.get("stats")
    return (isinstance(stats, dict) and "successes" in stats) or any(map(is_result, summary["results"]))


def read(document: Any, fields: Fields) -> Iterator[Numbered]:
    summary = msgspec.convert(_summary_in(document), _Summary, strict=False)
    stats, results = summary.stats, read_results(enumerate(summary.results, 1), fields, summary.timestamp)
    total = None if stats.successes is None else stats.successes + stats.failures + stats.errors
    passed = None if fields.selection.is_made else stats.successes
    return totals.checked(results, fields.notes, total=total, passed=passed)


def read_results(rows: Iterable[tuple[int, Any]], fields: Fields, time: Any = None) -> Iterator[Numbered]:
    """Each provider is an agent, or each of its prompts if it has several. `--repeat` gives tries."""
    # Results are written as they finish, in an order that differs between runs.
    results = sorted(checked_entries(rows, _Result, fields.notes), key=lambda each: each[1].test_idx or 0)
    prompts: defaultdict[str, set[int]] = defaultdict(set)
    for _, result in results:
        prompts[result.model].add(result.prompt_idx)
    started, names = fields.time(time, 1), TaskNames()
    scores = Scores(fields, "success" if fields.selection.threshold is None else "score")
    for number, result in results:
        own = {**(result.named_scores or {}), "score": result.score, "success": result.success}
        passed, reason = scores.verdict(own, number), (result.grading_result or _Grading()).reason
        if passed and reason == "No assertions" and not fields.selection.passed_field:
            fields.notes.tally(NO_ASSERTIONS, number)
            passed = None
        elif passed and result.error and result.grading_result is None:
            passed = False
        agent, used = result.model, sorted(prompts[result.model])
        if len(used) > 1:
            agent += f", prompt {used.index(result.prompt_idx) + 1}"
        why = "" if passed else text(result.error or reason).strip().partition("\n")[0]
        task = _task(result, number, names)
        yield (
            number,
            Attempt(
                task, passed, started, agent, why=why, model=result.model or None, cost=amount(result.cost)
            ),
        )
    scores.finish()


def _task(result: _Result, number: int, names: TaskNames) -> str:
    """The description and the variables, which stay the same when tests are added or moved."""
    test = result.test_case
    given = sorted((test.vars if test.vars is not None else result.vars or {}).items())
    # promptfoo adds these while it runs.
    variables = [f"{key}={text(v)}" for key, v in given if not key.startswith(("_", "sessionId"))]
    label = ": ".join(filter(None, (test.description or result.description, ", ".join(variables))))
    if not label:
        return f"test {number if result.test_idx is None else result.test_idx + 1}"
    return names.of(text(shortened(" ".join(label.split()), LONGEST_LABEL)), (variables, test.asserts))
