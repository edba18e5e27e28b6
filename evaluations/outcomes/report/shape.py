"""The report: plain JSON values, of bounded size however long the ledger.

Rates run from 0 to 1 and are None where undefined. Times are ISO 8601 in UTC, or None where lines have
none. An `attempt` is a position in order of time, counted from 1. Reports that streams stored under the
first release have no `doubt`, `models` or `cost`.
"""

from typing import Literal, NotRequired, TypedDict

from evaluations.outcomes.asking.overconfidence import Overconfidence
from evaluations.outcomes.asking.replay import Replay
from evaluations.outcomes.notices import Notice
from evaluations.outcomes.readers.notes import Unreadable
from evaluations.outcomes.statistics.calibration import Calibration
from evaluations.outcomes.statistics.comparison import Comparison

VERSION = 1


class Share(TypedDict):
    passed: int
    total: int
    rate: float | None


class TrendPoint(TypedDict):
    first_attempt: int
    last_attempt: int
    start: str | None
    end: str | None
    total: int
    passed: int
    pass_rate: float
    interval: list[float]


class Regression(TypedDict):
    """A lasting drop. `rate_after` runs from its beginning to the next regression, or to the end."""

    began_attempt: int
    began: str | None
    detected_attempt: int
    detected: str | None
    rate_before: float
    rate_after: float


class BrokenTask(TypedDict):
    """A task that used to pass, and whose last `failures` tries did not."""

    task: str
    agent: str
    passes: int
    tries: int
    failures: int
    last_passed: str | None
    last_failed: str | None
    pattern: str


class Example(TypedDict):
    task: str
    why: str


class Pattern(TypedDict):
    pattern: str
    count: int
    tasks: int
    first_seen: str | None
    last_seen: str | None
    last_attempt: int
    examples: list[Example]


class Doubt(TypedDict):
    """What the figures could be if every line were known. `lines` is None if nobody knows how many are not.

    `ranges` is by the measures of a claim. `disputed` counts passes that the file's own totals deny.
    """

    lines: int | None
    disputed: int
    ranges: dict[str, list[float]]


class ModelUse(TypedDict):
    """The attempts of one model and version. `cost` is the sum over the `costed` ones, which state theirs."""

    model: str
    version: str
    total: int
    passed: int
    cost: float | None
    costed: int


class ChangedTask(TypedDict):
    """A task's passes and tries in each run, or None where the run does not have it."""

    task: str
    agent: str
    before: list[int] | None
    now: list[int] | None
    pattern: str


class Baseline(TypedDict):
    """A run against its baseline, whose `files`, `passed`, `total` and `warnings` these are.

    `tasks` counts those in both runs, and `uneven` those of them whose numbers of tries differ.
    `doubtful` is how many more may have broken in lines that are unknown.
    """

    verdict: Literal["worse", "too many broken", "undecided", "no worse", "better"]
    ok: bool
    p_value: float
    max_broken: int | None
    files: list[str]
    passed: int
    total: int
    tasks: int
    broken: list[ChangedTask]
    broken_count: int
    mended: list[ChangedTask]
    mended_count: int
    missing: list[ChangedTask]
    missing_count: int
    added_count: int
    added_failing: list[ChangedTask]
    added_failing_count: int
    doubtful: int
    uneven: int
    warnings: list[Notice]


class Summary(TypedDict):
    """All figures. `failed` includes `no_verdict` and `missing`. A `_count` is a cut list's full length."""

    total: int
    passed: int
    failed: int
    no_verdict: int
    missing: int
    tasks: int
    pass_rate: float | None
    interval: list[float] | None
    effective_size: float | None
    first_time: str | None
    last_time: str | None
    first_attempts: Share
    in_the_end: Share
    pass_k: dict[str, float]
    pass_k_interval: dict[str, list[float]]
    pass_k_tasks: dict[str, int]
    pass_at_k: dict[str, float]
    pass_at_k_interval: dict[str, list[float]]
    trend: list[TrendPoint]
    regressions: list[Regression]
    regression_count: int
    broken_tasks: list[BrokenTask]
    broken_task_count: int
    fixed_task_count: int
    patterns: list[Pattern]
    pattern_count: int
    calibration: Calibration | None
    replay: Replay | None
    overconfidence: Overconfidence | None
    doubt: Doubt | None
    warnings: list[Notice]


class SourceFile(TypedDict):
    file: str
    format: str
    attempts: int


class Report(Summary):
    """The summary of everything. `agents` has one for each busy agent; lines with no agent are under ""."""

    version: int
    sources: list[SourceFile]
    skipped: int
    repeated_lines: int
    unreadable: int
    unreadable_lines: list[Unreadable]
    agents: dict[str, Summary]
    agent_count: int
    comparisons: list[Comparison]
    models: list[ModelUse]
    cost: float | None
    baseline: NotRequired[Baseline]
