"""The warnings and unreadable lines that a reader finds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypedDict

from evaluations.outcomes.notices import BadInput, Notice, notice, shortened

MAX_NAMED_LINES = 100


class Unreadable(TypedDict):
    """A line that was left out. In another tool's report, `line` is the number of an entry."""

    file: str
    line: int
    reason: Notice


@dataclass
class _Tally:
    line: int
    value: str
    count: int = 0


@dataclass
class Notes:
    """What was noted about one file. `on_unreadable` is called for every bad line."""

    file: str
    on_unreadable: Callable[[Unreadable], None] | None = None
    unreadable: int = 0
    unreadable_lines: list[Unreadable] = field(default_factory=list)
    skipped: int = 0
    # Why the file cannot be reported on, and why it was read only in part for want of an option.
    refusal: BadInput | None = field(default=None, kw_only=True)
    needs: BadInput | None = field(default=None, kw_only=True)
    _warnings: list[Notice] = field(default_factory=list)
    _tallies: dict[str, _Tally] = field(default_factory=dict)

    def reject(self, line: int, reason: Notice) -> None:
        entry: Unreadable = {"file": self.file, "line": line, "reason": reason}
        self.unreadable += 1
        if self.unreadable <= MAX_NAMED_LINES:
            self.unreadable_lines.append(entry)
        if self.on_unreadable:
            self.on_unreadable(entry)

    def refuse(self, refusal: BadInput) -> None:
        """Refuses the whole file once it has been read. The first cause is the one that is given."""
        self.refusal = self.refusal or refusal

    def need(self, template: str, **values: str | int) -> None:
        self.needs = self.needs or BadInput(template, file=self.file, **values)

    def warn(self, template: str, **values: str | int) -> None:
        self._warnings.append(notice(template, **values))

    def tally(self, template: str, line: int, value: object = None, times: int = 1) -> None:
        """Counts a fault that leaves its line readable. The template gets the count and the first case."""
        if template not in self._tallies:
            self._tallies[template] = _Tally(line, shortened(repr(value), 60))
        self._tallies[template].count += times

    def has(self, template: str) -> bool:
        return template in self._tallies

    @property
    def warnings(self) -> list[Notice]:
        return self._warnings + [
            notice(template, count=tally.count, line=tally.line, value=tally.value)
            for template, tally in self._tallies.items()
        ]
