"""The two kinds of entry that are about the log itself. Each gives its `reason` in the body."""

from typing import TypedDict

REDACTED = "entry.redacted"
CONTINUED = "log.continued"


class RedactedFacts(TypedDict):
    entry: int


class LastCheckpoint(TypedDict):
    size: int
    root: str  # in base64, as the checkpoint has it


class ContinuedFacts(TypedDict):
    """The facts of a break. If `last_checkpoint` is beyond this entry, the entries between are lost."""

    origin: str
    key: str
    old_origin: str
    old_key: str
    last_checkpoint: LastCheckpoint
