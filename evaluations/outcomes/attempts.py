"""One try at one task: what every format is read into."""

from datetime import datetime
from typing import Annotated, Any

import msgspec

Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Step(msgspec.Struct, gc=False):
    confidence: Probability
    ok: bool
    irreversible: bool = False
    asked: bool | None = None


class Attempt(msgspec.Struct, gc=False):
    """One try. `passed` is None where there is no verdict. `extra` holds the line's other keys."""

    task: Annotated[str, msgspec.Meta(min_length=1)]
    passed: bool | None = None
    ts: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    agent: str = ""
    goal: str = ""
    why: str = ""
    confidence: Probability | None = None
    steps: tuple[Step, ...] = ()
    # Renamed so that a line's own key called "extra" is not taken for it.
    extra: dict[str, Any] | None = msgspec.field(default=None, name="(unknown keys)")
