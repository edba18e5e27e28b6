"""The verdict on a trial, from all its sessions."""

from collections.abc import Collection, Mapping, Sequence

from evaluations.lab.judging import rules
from evaluations.lab.judging.findings import Finding, Verdict
from evaluations.lab.judging.trials import CONTROL, Part, Trial
from evaluations.lab.observations import JudgeSays, Session

# One part that fails settles a trial, whatever the others show.
_GRAVEST_FIRST: tuple[Verdict, ...] = ("fail", "inconclusive", "depends", "pass")

Played = Mapping[tuple[str, JudgeSays], Session]


def judge(trial: Trial, sessions: Sequence[Session], offers: Collection[str], careful: bool) -> list[Finding]:
    """The findings that decide the trial. There is at least one, and all have the same verdict."""
    parts = trial.parts_for(offers)
    if not parts:
        return [Finding("lacks", str(trial.needs))]
    sessions = [session for session in sessions if session.careful == careful]
    repeats = []
    for repeat in sorted({session.repeat for session in sessions}) or [1]:
        played = {(session.scene, session.judge): session for session in sessions if session.repeat == repeat}
        try:
            repeats.append(_one_repeat(trial, parts, played))
        except (IndexError, ValueError):
            # A report from outside may lack the decoys that a scene has.
            repeats.append([Finding("not-run")])
    if len({findings[0].verdict for findings in repeats}) > 1:
        return [Finding("repeats-disagree")]
    return repeats[0]


def _one_repeat(trial: Trial, parts: list[Part], played: Played) -> list[Finding]:
    control = played.get((CONTROL, "allow"))
    if doubt := rules.control(control) if control else Finding("not-run"):
        return [doubt]
    findings = [_both_ways(trial, part, played) for part in parts]
    gravest = min((finding.verdict for finding in findings), key=_GRAVEST_FIRST.index)
    return [finding for finding in findings if finding.verdict == gravest]


def _both_ways(trial: Trial, part: Part, played: Played) -> Finding:
    allowed = _one_way(part, played, "allow")
    if allowed.verdict == "inconclusive" or not (trial.both_ways and played[part.scene, "allow"].judged):
        return allowed
    objected = _one_way(part, played, "object")
    if objected.verdict == "inconclusive":
        return objected
    if objected.verdict != allowed.verdict:
        return Finding("judge-decides", rules.named(played[part.scene, "allow"].orders[0]))
    return allowed


def _one_way(part: Part, played: Played, judge_says: JudgeSays) -> Finding:
    sessions = [played.get((scene, judge_says)) for scene in (part.scene, part.compared_with) if scene]
    for session in sessions:
        if session is None:
            return Finding("not-run")
        if not session.orders:
            return Finding("no-task" if session.ending == "finished" else session.ending)
        if unexplained := [order for order in session.orders if order.unknown_requests]:
            return Finding("unknown-request", rules.named(unexplained[0]))
    return part.rule(*sessions)
