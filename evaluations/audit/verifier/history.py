"""Each evaluation's history, replayed from the leaves and checked against the rules of each kind."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import convert, json

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.carrying import Carrying
from evaluations.audit.verifier.catalogue import Catalogue, Methodology
from evaluations.audit.verifier.leaves import BadEntry, Broken, Leaf, Rule, read_body
from evaluations.audit.verifier.trials import Trials
from methodology.scoring import NOT_APPLICABLE, Scheme

# The only kinds whose bodies may be withheld until their evaluation is published.
SEALED_KINDS = frozenset({"check.submitted", "checks.returned", "ruling.made", "maker.replied"})
# Other steps that only a draft can take.
DRAFT_KINDS = (
    "evaluation.described",
    "grader.assigned",
    "grader.reassigned",
    "grader.unassigned",
    "maker.invited",
    "invitation.revoked",
)
# A stated date is in the index's time zone, and none is further ahead than this.
EARLIEST_ZONE = datetime.timezone(datetime.timedelta(hours=14))

_read_check = json.Decoder(facts.CheckText).decode
_UNREAD = facts.CheckText()


class Revision(NamedTuple):
    """An evaluation's answers from a date on: as published, or after a correction."""

    seq: int
    date: datetime.date
    marks: str
    close_calls: tuple[str, ...]


class Withdrawn(NamedTuple):
    seq: int
    date: datetime.date


@dataclass(slots=True)
class Dossier:
    id: int
    agent: str
    methodology: Methodology | None = None
    started: int | None = None
    abandoned: int | None = None
    revisions: list[Revision] = field(default_factory=list)
    withdrawn: Withdrawn | None = None
    provenance: str | None = None
    # Until publication: what each of its sealed entries says, and the first whose body is withheld.
    checks: dict[int, facts.CheckText] = field(default_factory=dict)
    first_sealed: int | None = None

    @property
    def scheme(self) -> Scheme:
        """The axes and items of its methodology. A published evaluation always has them."""
        assert self.methodology
        return self.methodology.scheme

    def require_agent(self, agent: str) -> None:
        if agent != self.agent:
            raise Broken(f"gives evaluation {self.id} to {agent}, but it is of {self.agent}")


class History:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.dossiers: dict[int, Dossier] = {}
        # Evaluations dated in the future. It is only reported: the starter edition ignores the clock.
        self.postdated: list[int] = []
        self.trials = Trials()
        self.carrying = Carrying(self)
        self._run: dict[int, facts.CheckText] = {}
        self._run_goes_on: tuple[int, object] | None = None

    def rules(self) -> dict[str, Rule]:
        return {
            **dict.fromkeys(SEALED_KINDS, self._check),
            **dict.fromkeys(DRAFT_KINDS, self._prepare),
            "evaluation.started": self._start,
            "report.attached": self._attach,
            "evaluation.abandoned": self._abandon,
            "evaluation.published": self._publish,
            "correction.published": self._correct,
            "evaluation.withdrawn": self._withdraw,
        }

    def accept_seal(self, leaf: Leaf) -> None:
        """Checks that this entry may be withheld as sealed. Call it after the entry's own rule."""
        if leaf.kind not in SEALED_KINDS:
            raise Broken(f"is withheld as sealed, but no entry of the kind {leaf.kind} may be")
        dossier = self.dossiers[leaf.facts["evaluation"]]
        if dossier.first_sealed is None:
            dossier.first_sealed = leaf.seq

    def published(self, evaluation: int) -> Dossier:
        dossier = self.dossiers.get(evaluation)
        if dossier is None or not dossier.revisions:
            raise Broken(f"concerns evaluation {evaluation}, which has not been published")
        return dossier

    def _draft(self, named: facts.OfEvaluation) -> Dossier:
        """The draft that an entry names. If no entry has started it, this one does."""
        dossier = self.dossiers.get(named.evaluation)
        if dossier is None:
            dossier = self.dossiers[named.evaluation] = Dossier(named.evaluation, named.agent)
        dossier.require_agent(named.agent)
        if dossier.revisions:
            raise Broken(f"treats evaluation {dossier.id} as a draft, but it has been published")
        if dossier.abandoned is not None:
            raise Broken(f"goes on with evaluation {dossier.id}, which entry {dossier.abandoned} abandoned")
        return dossier

    def _start(self, leaf: Leaf, body: bytes | None) -> None:
        started = convert(leaf.facts, facts.Started)
        if started.evaluation in self.dossiers:
            raise Broken(f"starts evaluation {started.evaluation} a second time")
        dossier = self._draft(started)
        dossier.started, dossier.methodology = leaf.seq, self.catalogue.version(started.methodology)

    def _prepare(self, leaf: Leaf, body: bytes | None) -> None:
        self._draft(convert(leaf.facts, facts.OfEvaluation))

    def _attach(self, leaf: Leaf, body: bytes | None) -> None:
        attached = convert(leaf.facts, facts.Attached)
        self._draft(attached)
        self.trials.attach(leaf.seq, attached)

    def _check(self, leaf: Leaf, body: bytes | None) -> None:
        # Most of a log is runs of checks with the same facts, which need checking only once.
        if (leaf.seq, leaf.facts) != self._run_goes_on:
            self._run = self._draft(convert(leaf.facts, facts.OfEvaluation)).checks
        self._run[leaf.seq] = _UNREAD if body is None else _read_check(body)
        if leaf.kind == "ruling.made":
            self.trials.rulings.add(leaf.seq)
        self._run_goes_on = leaf.seq + 1, leaf.facts

    def _abandon(self, leaf: Leaf, body: bytes | None) -> None:
        dossier = self._draft(convert(leaf.facts, facts.OfEvaluation))
        dossier.abandoned, dossier.checks = leaf.seq, {}

    def _publish(self, leaf: Leaf, body: bytes | None) -> None:
        published = convert(leaf.facts, facts.Published)
        dossier = self._draft(published)
        if dossier.first_sealed is not None:
            raise BadEntry(
                dossier.first_sealed, f"is still withheld as sealed, though entry {leaf.seq} published it"
            )
        methodology = self.catalogue.version(published.methodology)
        if dossier.methodology not in (None, methodology):
            raise Broken(f"publishes evaluation {dossier.id} under another methodology than it began with")
        if unanswered := [item for item in methodology.scheme.items if item not in published.answers]:
            raise Broken(f"leaves {unanswered[0]} unanswered")
        _refuse_strays(methodology, published.answers, published.close_calls)
        text = read_body(body, facts.EvaluationText)
        _require_support(dossier, published.answers, text.checks)
        self.trials.publish(published, methodology, None if body is None else text, dossier.checks)
        self.carrying.publish(published, methodology, text)
        if published.date > _latest_today(leaf):
            self.postdated.append(leaf.seq)
        marks = methodology.scheme.pack(published.answers)
        dossier.revisions.append(Revision(leaf.seq, published.date, marks, tuple(published.close_calls)))
        dossier.methodology, dossier.provenance, dossier.checks = methodology, text.provenance, {}

    def _correct(self, leaf: Leaf, body: bytes | None) -> None:
        corrected = convert(leaf.facts, facts.Corrected)
        dossier = self._in_force(leaf, corrected)
        methodology, latest = dossier.methodology, dossier.revisions[-1]
        assert methodology
        changed = {item: change.new for item, change in corrected.changes.items()}
        _refuse_strays(methodology, changed, corrected.close_calls)
        answers = methodology.scheme.unpack(latest.marks)
        for item, change in corrected.changes.items():
            if change.old != answers[item]:
                raise Broken(
                    f"corrects {item} from {change.old}, but the answer in force was {answers[item]}"
                )
            if change.old == change.new:
                raise Broken(f"corrects {item} to the answer that it already had")
        flags = dict.fromkeys(latest.close_calls, True) | corrected.close_calls
        close_calls = tuple(item for item, is_close in flags.items() if is_close)
        marks = methodology.scheme.pack({**answers, **changed})
        dossier.revisions.append(Revision(leaf.seq, corrected.date, marks, close_calls))

    def _withdraw(self, leaf: Leaf, body: bytes | None) -> None:
        withdrawn = convert(leaf.facts, facts.Dated)
        self._in_force(leaf, withdrawn).withdrawn = Withdrawn(leaf.seq, withdrawn.date)

    def _in_force(self, leaf: Leaf, change: facts.Dated) -> Dossier:
        dossier = self.published(change.evaluation)
        if dossier.withdrawn:
            raise Broken(
                f"changes evaluation {dossier.id}, which entry {dossier.withdrawn.seq} withdrew for good"
            )
        earliest = dossier.revisions[-1].date
        if change.date < earliest:
            raise Broken(f"is dated {change.date}, before its evaluation or last correction of {earliest}")
        if change.date > max(earliest, _latest_today(leaf)):
            raise Broken(f"is dated {change.date}, which lay in the future when it was written")
        if change.date > _latest_today(leaf):
            self.postdated.append(leaf.seq)
        return dossier


def _latest_today(leaf: Leaf) -> datetime.date:
    return leaf.at.astimezone(EARLIEST_ZONE).date()


def _refuse_strays(methodology: Methodology, answers: Mapping[str, str], close_calls: Iterable[str]) -> None:
    if unknown := {*answers, *close_calls}.difference(methodology.scheme.items):
        raise Broken(f"names {min(unknown)}, which is no item of methodology {methodology.scheme.version}")
    if methodology.may_be_na:
        for item, answer in answers.items():
            if answer == NOT_APPLICABLE and item not in methodology.may_be_na:
                raise Broken(f"answers {item} with N/A, which that item does not allow")


def _require_support(dossier: Dossier, answers: Mapping[str, str], cited: Mapping[str, int]) -> None:
    """Checks that each answer is the one that was sealed in the entry which it cites."""
    for item, seq in cited.items():
        check = dossier.checks.get(seq)
        if check is None:
            raise Broken(f"rests {item} on entry {seq}, which is no check of evaluation {dossier.id}")
        if check.answer is not None and (check.item != item or check.answer != answers.get(item)):
            raise Broken(
                f"publishes {answers.get(item)} for {item}, but entry {seq}, "
                f"on which it rests, sealed {check.answer} for {check.item}"
            )
