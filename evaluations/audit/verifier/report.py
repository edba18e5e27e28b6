"""The report that `verify` prints when an audit passes."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from evaluations.audit.verifier.audit import Findings
from evaluations.audit.verifier.continuity import describe_break
from evaluations.audit.verifier.replay import Replay
from evaluations.terminal import counted
from ledger.formats.notes import to_base64

MAX_LISTED = 10


def report(findings: Findings) -> Iterator[str]:
    checkpoint, replay = findings.checkpoint, findings.replay
    yield f"Log: {checkpoint.origin}, {counted(checkpoint.size, 'entry', 'entries')}"
    yield f"Root: {to_base64(checkpoint.root)}"
    if findings.is_key_pinned:
        yield "Signature: valid under the key that you gave."
    else:
        yield "Signature: valid, but the key was taken on trust from the same source. Pin it with:"
        yield f"  --key {findings.key}"
    redacted = len(replay.redactions.reasons) + len(replay.redactions.awaited)
    yield (
        f"Entries: every leaf, hash tile and rule holds. Bodies: {replay.size - replay.sealed - redacted:,} "
        f"match, {replay.sealed:,} sealed, {redacted:,} redacted."
    )
    yield from _scores(findings)
    yield from _evaluations(replay)
    yield from _lab_reports(replay)
    yield from _streams(replay)
    if findings.since:
        yield (
            f"Growth: the log has only grown since the saved checkpoint, "
            f"from {findings.since.size:,} entries to {checkpoint.size:,}."
        )
    else:
        yield "Growth: not checked. Only --since, with a saved checkpoint, can show a rewritten history."
    yield from _notes(replay)
    yield from (describe_break(found, findings.tiles) for found in replay.breaks.found)
    if replay.breaks.found:
        yield f"OK as it now stands, but with {counted(len(replay.breaks.found), 'break')} in its history."
    else:
        yield "OK: the audit passed."


def _scores(findings: Findings) -> Iterator[str]:
    agents = len(findings.scores["agents"]) + len(findings.scores.get("unranked", ()))
    yield f"Scores: those published for {counted(agents, 'agent')} follow from the leaves."


def _evaluations(replay: Replay) -> Iterator[str]:
    dossiers = replay.history.dossiers.values()
    published = [dossier for dossier in dossiers if dossier.revisions]
    corrections = sum(len(dossier.revisions) - 1 for dossier in published)
    withdrawn = sum(dossier.withdrawn is not None for dossier in published)
    yield (
        f"Evaluations: {len(published):,} published, with {counted(corrections, 'correction')} "
        f"and {counted(withdrawn, 'withdrawal')}."
    )
    if mends := sum(old.marks == new.marks for each in published for old, new in pairwise(each.revisions)):
        yield f"  Corrections that mend only links or notes, and change no answer: {mends:,}."
    if carried := sum(map(len, replay.history.carrying.carried.values())):
        yield f"  Answers carried over, each the same as its source: {carried:,}."
    if challenges := replay.responses.challenges:
        yield f"Readers' challenges: {len(challenges):,}, of which {len(replay.responses.waiting):,} wait."
    unpublished = [
        f"evaluation {dossier.id} of {dossier.agent}, {'open' if dossier.abandoned is None else 'abandoned'}"
        for dossier in dossiers
        if not dossier.revisions
    ]
    yield f"Started and never published: {len(unpublished):,}" + (
        f" ({_listed(unpublished, '; ')})." if unpublished else "."
    )


def _lab_reports(replay: Replay) -> Iterator[str]:
    trials = replay.history.trials
    if not trials.reports:
        return
    withheld = sum(map(len, trials.reports.values())) - trials.judged - trials.redacted
    yield (
        f"Lab reports: {trials.judged:,} judged again, {withheld:,} withheld until publication, "
        f"{trials.redacted:,} redacted."
    )
    if trials.judged:
        yield "  The judged verdicts follow from the observations, and give the tried answers."
        yield "  This does not prove that the observations are real. Only running a trial again shows that."
    if trials.redacted:
        yield "  The verdicts of a redacted report can no longer be checked."


def _streams(replay: Replay) -> Iterator[str]:
    for (agent, name), stream in replay.streams.found.items():
        passed = sum(batch.passed for batch in stream.batches.values())
        refused = f" Uploads refused for rewriting verdicts: {stream.refusals:,}." if stream.refusals else ""
        yield f"Outcomes of {agent}/{name}, recounted: {passed:,} of {stream.lines:,} lines pass.{refused}"


def _notes(replay: Replay) -> Iterator[str]:
    if replay.unknown_kinds:
        kinds = _listed(f"{kind} ({count:,})" for kind, count in replay.unknown_kinds.most_common())
        yield f"Note: these kinds of entry are unknown here, so only their hashes were checked: {kinds}."
    if replay.backdated:
        yield f"Note: these entries bear an earlier time than the one before: {_listed(replay.backdated)}."
    if postdated := replay.history.postdated:
        yield f"Note: these entries bear a date that had not yet come: {_listed(postdated)}."


def _listed(things: Iterable[object], separator: str = ", ") -> str:
    words = list(map(str, things))
    more = [f"and {len(words) - MAX_LISTED:,} more"] if len(words) > MAX_LISTED else []
    return separator.join(words[:MAX_LISTED] + more)
