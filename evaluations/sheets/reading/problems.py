"""What is wrong with a file, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from evaluations.causes import Cause
from evaluations.terminal import printable
from ledger.errors import Refused

MAX_PROBLEMS = 100
_RECENT_NOTICES = 20


class Place(NamedTuple):
    """A sheet's row and column letter, as a spreadsheet shows them, or a YAML file's line and column."""

    file: str
    worksheet: str = ""
    row: int | None = None
    column: str = ""
    in_text: bool = False

    @property
    def table(self) -> str:
        return " › ".join(filter(None, [self.file, self.worksheet]))

    def __str__(self) -> str:
        parts = [
            self.file,
            self.worksheet and f"worksheet “{self.worksheet}”",
            self.row and f"{'line' if self.in_text else 'row'} {self.row}",
            self.column and f"column {self.column}",
        ]
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True)
class Remark:
    place: Place
    cause: Cause

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.cause}")


class Unreadable(Refused):
    def __init__(self, *problems: Remark) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


@dataclass
class Findings:
    """What was found in one import's files. A problem stops the import; a notice says what was left out."""

    problems: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    # Each name that matched no item, with the nearest as (id, title).
    unmatched: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    # Each new agent whose name is close to that of a known one, with the nearest as (slug, name).
    near_agents: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def problem(self, place: Place, message: str, **values: object) -> None:
        self.add(place, Cause(message, **values))

    def add(self, place: Place, cause: Cause) -> None:
        self.problems.append(Remark(place, cause))
        if len(self.problems) >= MAX_PROBLEMS:
            self.refuse_if_any()

    def notice(self, place: Place, message: str, **values: object) -> None:
        remark = Remark(place, Cause(message, **values))
        # Each agent of a long sheet would repeat the notices about its header.
        if str(remark) not in map(str, self.notices[-_RECENT_NOTICES:]):
            self.notices.append(remark)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Keeps a file's refusal as a problem, so that the next file is still checked."""
        try:
            yield
        except Unreadable as refusal:
            self.problems += [problem for problem in refusal.problems if problem not in self.problems]

    def refuse_if_any(self) -> None:
        if self.problems:
            raise Unreadable(*self.problems[:MAX_PROBLEMS])


def unreadable(place: Place, message: str, **values: object) -> Unreadable:
    return Unreadable(Remark(place, Cause(message, **values)))
