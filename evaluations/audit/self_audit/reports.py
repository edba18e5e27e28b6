"""Checks what `verify` cannot see of lab reports: those still withheld, and the rows of their checks."""

from collections.abc import Iterator
from hashlib import sha256

from django.db.models import OuterRef, Subquery

from evaluations.audit.verifier.replay import Replay
from evaluations.models import LabReport, TrialCheck


def withheld_problems(replay: Replay) -> Iterator[str]:
    redacted = replay.redactions.targets()
    withheld = LabReport.objects.filter(evaluation__entry=None)
    for seq, stated, content in withheld.values_list("entry", "hash", "content").iterator(100):
        if content if seq in redacted else sha256(content).hexdigest() != stated:
            yield f"The stored lab report of entry {seq} is not what the ledger says it should be."


def misfiled_checks() -> Iterator[str]:
    """A report's checks are appended straight after it."""
    last_before = LabReport.objects.filter(entry__lt=OuterRef("entry")).order_by("-entry").values("pk")[:1]
    for seq in TrialCheck.objects.exclude(report=Subquery(last_before)).values_list("entry", flat=True):
        yield f"The check of entry {seq} is stored under another lab report than its own."
