"""Checks the lab reports that `verify` cannot see, because their evaluations are not published."""

from collections.abc import Iterator
from hashlib import sha256

from evaluations.audit.verifier.replay import Replay
from evaluations.models import LabReport


def withheld_problems(replay: Replay) -> Iterator[str]:
    redacted = replay.redactions.targets()
    withheld = LabReport.objects.filter(evaluation__entry=None)
    for seq, stated, content in withheld.values_list("entry", "hash", "content").iterator(100):
        if content if seq in redacted else sha256(content).hexdigest() != stated:
            yield f"The stored lab report of entry {seq} is not what the ledger says it should be."
