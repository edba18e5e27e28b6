"""An import's second step: what it would do to the index as it stands. It only reads, and needs no lock."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.translation import gettext as _

from evaluations.agents import TakenNames, agent_directory
from evaluations.drafts import unsaved_draft
from evaluations.latest import latest_first
from evaluations.models import Agent, Evaluation, Score, Withdrawal
from evaluations.publishing.import_checking import Checked, naming_the_agent
from evaluations.specs import AgentSpec, EvaluationSpec
from ledger.errors import Refused
from ledger.reading import log_size
from methodology.names import comparable
from methodology.profile import current_profile, today
from methodology.scoring import Result, Tally


@dataclass(frozen=True)
class Imported:
    evaluation: Evaluation
    outcome: Literal["published", "drafted", "unchanged"]
    # The score of the imported answers, without any later correction.
    result: Result
    # The answers were already there, without the notes or evidence given here.
    notes_left_out: bool
    new_agent: bool = False
    # How many answers a release carries over.
    carried: int = 0

    @property
    def tally(self) -> Tally:
        axes = self.result.axes.values()
        return Tally(sum(a.yes for a in axes), sum(a.no for a in axes), sum(a.na for a in axes))


@dataclass
class _Earlier:
    """A dated evaluation that is stored, or that the same import `adds` before."""

    evaluation: Evaluation
    is_published: bool
    # Its answers as first given, and after each correction. A stored draft has none here.
    marks: list[str] = field(default_factory=list)
    is_withdrawn: bool = False
    adds: Checked | None = None

    def has_said(self, checked: Checked) -> bool:
        if self.marks:
            return checked.marks in self.marks
        settled = dict(self.evaluation.answers.values_list("item__key", "value"))
        return settled == checked.version.scheme.unpack(checked.marks)

    def has_report(self, hash_: str) -> bool:
        if self.adds:
            return bool(self.adds.judged and self.adds.judged.hash == hash_)
        return self.evaluation.reports.filter(hash=hash_).exists()

    def lacks_notes(self, checked: Checked) -> bool:
        if not (given := _notes_of(checked)):
            return False
        if self.adds:
            return not given <= _notes_of(self.adds)
        return not given <= _notes(self.evaluation.answers.values("item", "note", "evidence"))


def _notes_of(checked: Checked) -> set[tuple[object, ...]]:
    return _notes(check | {"item": item.pk} for item, check in checked.checks())


def _notes(checks: Iterable[Mapping[str, Any]]) -> set[tuple[object, ...]]:
    return {
        (check["item"], check["note"], *(link["url"] for link in check["evidence"]))
        for check in checks
        if check["note"] or check["evidence"]
    }


class ImportPlan:
    """Refuses what the import would refuse. In `results`, new agents and evaluations are not saved yet.

    `releases` are not planned, and have no results here: each may rest on what the import stores before it.
    """

    def __init__(
        self, checked: Sequence[Checked], *, publish: bool, releases: Sequence[EvaluationSpec] = ()
    ) -> None:
        self.checked, self.publish, self.releases = checked, publish, releases
        while True:
            try:
                self._make()
                return
            except Refused:
                # A change between two reads can look like a clash.
                if self._is_fresh():
                    raise

    def _make(self) -> None:
        # Read first, so that a change during the planning makes the plan stale.
        self._size, self._today, self._language = log_size(), today(), current_profile().language
        self._known, self._taken = agent_directory(), TakenNames()
        self._by_slug = self._known.by_id()
        self._by_name: dict[str, Agent] = {}
        self._answered: dict[tuple[str, int, datetime.date], str] = {}
        self._earlier = _stored_evaluations(self.checked, self._by_slug.values())
        self.results: list[Imported] = []
        for each in self.checked:
            with naming_the_agent(each.spec):
                self.results.append(self._planned(each))

    def _is_fresh(self) -> bool:
        return (self._size, self._today) == (log_size(), today())

    def current(self) -> "ImportPlan":
        """This plan or, if the index has changed since it was made, a new one."""
        # A draft's answers can change with no entry in the ledger.
        repeats_a_draft = any(each.evaluation.pk and each.evaluation.is_draft for each in self.results)
        if self._is_fresh() and not repeats_a_draft:
            return self
        return ImportPlan(self.checked, publish=self.publish, releases=self.releases)

    def _agent(self, spec: AgentSpec) -> tuple[Agent, bool]:
        """The agent, and whether it is new."""
        name = comparable(spec.name)
        if spec.slug:
            found = self._by_slug.get(spec.slug)
        else:
            found = self._by_name.get(name) or self._known.get(spec.name)
        agent = found or self._taken.unsaved_agent(spec)
        self._by_slug[agent.slug] = self._by_name[name] = agent
        return agent, found is None

    def _planned(self, checked: Checked) -> Imported:
        spec, version, judged = checked.spec, checked.version, checked.judged
        agent, is_new = self._agent(spec.agent)
        if judged:
            judged.require_subject(agent.slug, spec.product_version, version)
        date = spec.date or self._today
        if self._answered.setdefault((agent.slug, version.pk, date), checked.marks) != checked.marks:
            raise Refused(_("It is given twice for the same date, with different answers."))
        dated = self._earlier[agent.slug, version.pk]
        outcome: Literal["published", "drafted", "unchanged"] = "published" if self.publish else "drafted"
        if (earlier := _repeated(checked, dated, date)) is None:
            evaluation = unsaved_draft(agent, version, spec, date, self._language)
            dated.insert(0, _Earlier(evaluation, self.publish, [checked.marks], adds=checked))
            dated.sort(key=lambda each: each.evaluation.date or date, reverse=True)
            return Imported(evaluation, outcome, checked.result, False, is_new)
        if judged and not earlier.has_report(judged.hash):
            raise Refused(
                _(
                    "The evaluation of %(date)s has these answers, but not this lab report. "
                    "Give a later date for a new evaluation, or attach the report to a draft at the desk."
                )
                % {"date": earlier.evaluation.date}
            )
        if earlier.is_published or not self.publish:
            outcome = "unchanged"
        earlier.is_published |= self.publish
        return Imported(earlier.evaluation, outcome, checked.result, earlier.lacks_notes(checked))


def _stored_evaluations(
    checked: Sequence[Checked], agents: Iterable[Agent]
) -> defaultdict[tuple[str, int], list[_Earlier]]:
    """By the agent's slug and the version's number, with the latest first."""
    versions = {each.version.pk: each.version for each in checked}
    by_number = {agent.pk: agent for agent in agents}
    stored = Evaluation.objects.filter(version__in=versions, abandoned=None, date__isnull=False)
    marks = defaultdict(list)
    for number, packed in Score.objects.filter(evaluation__in=stored).values_list("evaluation", "marks"):
        marks[number].append(packed)
    withdrawn = set(Withdrawal.objects.values_list("evaluation", flat=True))
    found = defaultdict(list)
    for each in latest_first(stored):
        # Without the lock, an agent can be newer than the list of them. The plan is then stale.
        if agent := by_number.get(each.agent_id):
            each.agent, each.version = agent, versions[each.version_id]
            earlier = _Earlier(each, each.is_published, marks[each.pk], each.pk in withdrawn)
            found[agent.slug, each.version_id].append(earlier)
    return found


def _repeated(checked: Checked, dated: list[_Earlier], date: datetime.date) -> _Earlier | None:
    """The evaluation that this import repeats. Refuses other answers for the same agent, version and date.

    An import with no date may repeat the latest. A withdrawal frees its date for other answers.
    """
    same_day = [each for each in dated if each.evaluation.date == date]
    for earlier in same_day or ([] if checked.spec.date else dated[:1]):
        if earlier.has_said(checked):
            return earlier
    if (rival := next((each for each in same_day if not each.is_withdrawn), None)) is None:
        return None
    raise different_answers(rival.evaluation, is_published=rival.is_published)


def different_answers(rival: Evaluation, *, is_published: bool) -> Refused:
    if is_published:
        advice = _("To change a published answer, use `correct`; for a new evaluation, give another date.")
    else:
        advice = _("It is a draft: abandon it first, or publish it and use `correct`.")
    return Refused(
        _("The evaluation of %(date)s under methodology %(label)s has different answers. %(advice)s")
        % {"label": rival.version.label, "date": rival.date, "advice": advice}
    )
