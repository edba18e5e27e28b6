"""Importing evaluations from files: all of them, or none."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from evaluations.agents import agent_directory
from evaluations.causes import gettext_noop as _
from evaluations.publishing.import_checking import Checked, Checker
from evaluations.publishing.import_plan import ImportPlan
from evaluations.publishing.importing import Imported, carry_out
from evaluations.sheets.reading.documents import Document, documents_in
from evaluations.sheets.reading.evaluation_documents import read_evaluation
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.items import Items, read_name_map, sole_match
from evaluations.sheets.reading.problems import Findings, Place, Unreadable, unreadable
from evaluations.sheets.reading.score_sheet import read_score_sheet
from evaluations.specs import AgentSpec, EvaluationSpec, SubjectSpec
from ledger.actors import Actor
from ledger.errors import Refused
from methodology.models import Version
from methodology.names import comparable
from methodology.versions import find_version, spec_of

# Two swapped letters in a name of four are this alike.
MISSPELT = 0.75


@dataclass(frozen=True)
class ScoreOptions:
    """How to import scores. The date, methodology and provenance replace a file's own."""

    date: datetime.date | None = None
    methodology: str = ""
    agent: str = ""
    provenance: str = ""
    name_map: File | None = None
    # Names that were matched on screen, with the ids of their items.
    matches: Mapping[str, str] = field(default_factory=dict)
    publish: bool = False
    # Agents' names that were matched on screen, with the slugs of the known agents that they mean.
    agent_matches: Mapping[str, str] = field(default_factory=dict)


def items_of(version: Version, matches: Mapping[str, str]) -> Items:
    translated: dict[str, list[str]] = defaultdict(list)
    for translation in version.translations.all():
        for id_, wording in translation.wording.get("items", {}).items():
            translated[id_] += filter(None, [wording.get("title")])
    items = Items(spec_of(version), translated)
    for name, id_ in matches.items():
        if id_ in items.by_id:
            items.map(name, items.by_id[id_])
    return items


def import_scores(
    *, actor: Actor, files: Sequence[File], options: ScoreOptions, findings: Findings
) -> list[Imported]:
    return carry_out(actor, plan_scores(actor=actor, files=files, options=options, findings=findings))


def plan_scores(
    *, actor: Actor, files: Sequence[File], options: ScoreOptions, findings: Findings
) -> ImportPlan:
    """Reads and checks the files. It stores nothing, and needs no lock."""
    checker, reader = Checker(actor), _Reader(options, findings)
    checked: list[Checked] = []
    releases: list[EvaluationSpec] = []
    refusal = None
    for file in files:
        with findings.collecting():
            # Each is checked as soon as it is read, because that makes it much smaller.
            for spec in reader.read(file):
                try:
                    if spec.carry_over:
                        releases.append(spec)
                    elif not (refusal or findings.problems):
                        checked.append(checker.checked(spec))
                except Refused as first:
                    refusal = first
    # A problem in a file comes first, since it names its place.
    findings.refuse_if_any()
    if refusal:
        raise refusal
    return ImportPlan(checked, publish=options.publish, releases=releases)


class _Reader:
    def __init__(self, options: ScoreOptions, findings: Findings) -> None:
        self._options, self._findings = options, findings
        self._default = find_version(options.methodology or None).label
        self._provenance = SubjectSpec.checked({"provenance": options.provenance}).provenance
        self._agents = agent_directory()
        self._items: dict[str, Items] = {}
        self._items_of(self._default)
        # With a faulty map, every name that it should have matched would be reported too.
        findings.refuse_if_any()

    def read(self, file: File) -> Iterator[EvaluationSpec]:
        if file.is_yaml:
            for document in documents_in(file):
                yield from self._read_document(document, file.folder)
            return
        items, agent = self._items_of(self._default), " ".join(self._options.agent.split())
        for spec in read_score_sheet(file, items, self._findings, agent=agent, known=self._slug_of):
            yield self._with_options(spec, self._default, file.place)

    def _slug_of(self, name: str) -> str | None:
        agent = sole_match(self._agents, name)
        return agent.slug if agent else None

    def _items_of(self, label: str) -> Items:
        if label not in self._items:
            self._items[label] = items_of(find_version(label), self._options.matches)
            if self._options.name_map:
                read_name_map(self._options.name_map, self._items[label], self._findings)
        return self._items[label]

    def _read_document(self, document: Document, folder: Path | None) -> Iterator[EvaluationSpec]:
        label = self._options.methodology or str(document.data.get("methodology", self._default)).strip()
        try:
            items = self._items_of(label)
        except Unreadable:
            raise
        except Refused as refusal:
            raise unreadable(document.at("methodology"), "%(refusal)s", refusal=refusal) from None
        if spec := read_evaluation(document, items, self._findings, folder):
            wanted = self._options.agent
            names = {comparable(name) for name in (spec.agent.name, spec.agent.slug) if name}
            if wanted and not names & {comparable(wanted), comparable(self._slug_of(wanted) or "")}:
                self._findings.problem(
                    document.at("agent"),
                    _("this evaluation is of “%(name)s”, and not of “%(wanted)s”"),
                    name=spec.agent.name,
                    wanted=wanted,
                )
            yield self._with_options(spec, label, document.at())

    def _with_options(self, spec: EvaluationSpec, label: str, place: Place) -> EvaluationSpec:
        given = {"methodology": label, "date": self._options.date, "provenance": self._provenance}
        update = {name: value for name, value in given.items() if value}
        for name, value in update.items():
            if (own := getattr(spec, name)) and own != value:
                self._findings.notice(
                    place, _("“%(given)s” takes the place of “%(own)s”"), given=value, own=own
                )
        return spec.model_copy(update=update | {"agent": self._meant(spec.agent, place)})

    def _meant(self, given: AgentSpec, place: Place) -> AgentSpec:
        """The known agent that a misspelt name was matched to. An unmatched one is new, and gets a remark."""
        if self._slug_of(given.slug or given.name) or not (
            near := self._agents.nearest(given.name, MISSPELT)
        ):
            return given
        is_first = given.name not in self._findings.near_agents
        self._findings.near_agents[given.name] = near
        if meant := sole_match(self._agents, self._options.agent_matches.get(given.name, "")):
            return given.model_copy(update={"slug": meant.slug, "name": meant.name})
        if is_first:
            message = _("“%(name)s” is a new agent, but its name is close to “%(known)s”")
            self._findings.notice(place, message, name=given.name, known=near[0][1])
        return given
