"""One try at one task: what every format is read into."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated, Any

import msgspec

# The keys that describe a run, beside those of the ledger itself.
DETAILS = ("model", "version", "cost")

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
    # As the file gives them, in any type. A ledger's line also keeps them in `extra`.
    model: Any = None
    version: Any = None
    cost: Any = None


def plain_name(name: str) -> str:
    """A task's or an agent's name as it is compared: in one Unicode form, and without outer spaces."""
    if name.isascii():
        return name.strip() or name
    # NFKC for all of it would also make "x²" into "x2".
    narrowed = re.sub("[\uff00-\uffef]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), name)
    return unicodedata.normalize("NFC", narrowed).strip().strip("\ufeff\u200b").strip() or name
