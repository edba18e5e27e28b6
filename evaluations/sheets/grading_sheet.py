"""A grader's own draft as a sheet, out and back in."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from desk.fingerprints import digest
from evaluations.causes import gettext_noop as _
from evaluations.grading.checks import save_check
from evaluations.grading.drafting import Draft
from evaluations.grading.inheriting import bare_answers
from evaluations.grading.models import Assignment
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Line, tidied
from evaluations.sheets.reading.headings import Role, role_of
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.references import written_references
from evaluations.sheets.reading.score_columns import AgentColumn, find_columns
from evaluations.sheets.reading.score_layout import Table, find_table
from evaluations.sheets.reading.score_sheet import CellReader
from evaluations.sheets.reading.validating import validated
from evaluations.tried import trial_checks
from ledger.actors import Actor
from ledger.writing import action
from methodology.checklist import checklist_of
from methodology.models import Item
from methodology.scoring import NOT_APPLICABLE, YES

# In every language, so that a sheet reads back whoever opens it.
HEADER = [
    "Axis",
    "ID",
    "Item",
    "Yes when",
    "Not enough",
    "N/A when",
    "Answer",
    "Note",
    "Evidence",
    "Close call",
    "Revision",
]
EXCEL_CELL_LIMIT = 32_767
# The assignment, a mark for the row, and one for each of its cells. Older sheets lack the cells' marks.
REVISION = re.compile(r"(a\d+)-\w{8}(-\w{6}){0,4}")


class Shown(NamedTuple):
    """A draft's own cells."""

    answer: str
    note: str
    evidence: str
    close_call: str

    @classmethod
    def of(cls, draft: Draft) -> Self:
        evidence = written_references(link.model_dump() for link in draft.evidence)
        answer = "N/A" if draft.value == NOT_APPLICABLE else draft.value
        return cls(answer, _fit_for_a_cell(draft.note), _fit_for_a_cell(evidence), YES * draft.close_call)

    def revision(self, assignment: Assignment) -> str:
        """A mark for a row, which shows on upload whose sheet it is and which cells were edited."""
        return "-".join(
            [f"a{assignment.pk}", digest(repr(tuple(self)))[:8], *(digest(cell)[:6] for cell in self)]
        )

    def cells_as_in(self, revision: str) -> set[str]:
        """The names of the cells that are as they were when the revision was marked."""
        row_mark, *marks = revision.split("-")[1:] or [""]
        if row_mark == digest(repr(tuple(self)))[:8]:
            return set(self._fields)
        cells = zip(self._fields, self, marks, strict=False)
        return {name for name, cell, mark in cells if digest(cell)[:6] == mark}


CELL_OF = {Role.NOTES: "note", Role.EVIDENCE: "evidence", Role.CLOSE_CALL: "close_call"}


def _fit_for_a_cell(text: str) -> str:
    storable = re.sub("[\ufffe\uffff]", " ", ILLEGAL_CHARACTERS_RE.sub(" ", text))
    return tidied(storable[: EXCEL_CELL_LIMIT - 1])


def _drafts(assignment: Assignment) -> dict[int, Draft]:
    return {check.item_id: Draft.of(check) for check in assignment.checks.all()}


def sheet_rows(assignment: Assignment) -> list[list[str]]:
    drafts, rows = _drafts(assignment), [HEADER]
    tried = trial_checks(assignment.evaluation)
    for item in checklist_of(assignment.evaluation.version).items.values():
        if item.pk in tried:
            continue
        shown = Shown.of(drafts.get(item.pk, Draft()))
        wording = (
            item.axis.title,
            item.key,
            item.title,
            item.yes_when,
            item.not_enough,
            item.not_applicable_when,
        )
        rows.append([*map(_fit_for_a_cell, wording), *shown, shown.revision(assignment)])
    return rows


@dataclass(frozen=True)
class Change:
    item: Item
    old: Draft
    new: Draft
    # The draft was edited on the desk after the sheet was downloaded, and in the sheet too.
    overtakes: bool
    excused: str = ""

    @property
    def lacks(self) -> str:
        return self.new.problem(self.item, excused=self.excused)


@action()
def fill_from_sheet(
    *, actor: Actor, assignment: Assignment, file: File, items: Items, findings: Findings
) -> list[Change]:
    """Reads a grader's sheet. What it leaves out, or has not changed, stays as it is in the draft."""
    table = find_table(file, items, findings)
    [column] = find_columns(table, assignment.evaluation.agent.name, lambda name: None, findings).agents
    reader = _RowReader(assignment, table, column, CellReader(table, items, findings), findings)
    drafts = _drafts(assignment)
    stored_items = {item.key: item for item in assignment.evaluation.version.item_set.all()}
    bare, changes = bare_answers([assignment])[assignment.pk], []
    for spec, row in table.rows:
        item = spec and stored_items[spec.id]
        if item and (change := reader.change(item, drafts.get(item.pk, Draft()), row)):
            changes.append(replace(change, excused=bare.get(item.pk, "")))
    findings.refuse_if_any()
    for change in changes:
        save_check(
            actor=actor,
            assignment=assignment,
            item=change.item,
            draft=change.new,
            seen=change.old.fingerprint,
        )
    return changes


@dataclass(frozen=True)
class _RowReader:
    assignment: Assignment
    table: Table
    column: AgentColumn
    cells: CellReader
    findings: Findings

    def change(self, item: Item, old: Draft, row: Line) -> Change | None:
        before, now, revision = Shown.of(old), self._shown(row), self._revision(row)
        is_blank = not (now.answer or any(row[at].text for _role, at in self.column.details))
        unedited = now.cells_as_in(revision)
        edited = set(Shown._fields) - unedited
        if is_blank or now == before or not edited:
            return None
        data = old.model_dump(exclude={"confirmed"}) | self._details(item, old, row, unedited)
        if now.answer and "answer" in edited:
            data["value"] = self._answer(item, row)
        new = validated(Draft, data, {(): self.table.grid.at(row[self.column.at])}, self.findings)
        if new is None or Shown.of(new) == before:
            return None
        return Change(item, old, new, overtakes=bool(revision and edited - before.cells_as_in(revision)))

    def _text(self, row: Line, role: Role) -> str:
        return next((row[at].text for held, at in self.column.details if held is role), "")

    def _shown(self, row: Line) -> Shown:
        return Shown(row[self.column.at].text, *(self._text(row, role) for role in CELL_OF))

    def _revision(self, row: Line) -> str:
        for heading, cell in zip(self.table.header, row, strict=True):
            if role_of(heading.text) is Role.REVISION and (owner := REVISION.fullmatch(cell.text)):
                if owner[1] != f"a{self.assignment.pk}":
                    raise unreadable(self.table.grid.at(cell), _("this sheet belongs to another assignment"))
                return cell.text
        return ""

    def _answer(self, item: Item, row: Line) -> str:
        cell = row[self.column.at]
        return self.cells.answer(self.cells.items.by_id[item.key], cell) or ""

    def _details(self, item: Item, old: Draft, row: Line, unedited: set[str]) -> dict[str, object]:
        """A missing column or an unedited cell changes nothing, so half-typed links and new work survive."""
        written = Shown.of(old)
        as_written = {Role.NOTES: written.note, Role.EVIDENCE: written.evidence}
        edited = [
            (role, at)
            for role, at in self.column.details
            if row[at].text != as_written.get(role) and CELL_OF.get(role) not in unedited
        ]
        roles = {role for role, _at in edited}
        read = self.cells.details(self.cells.items.by_id[item.key], row, replace(self.column, details=edited))
        if not roles & {Role.NOTES, Role.JUSTIFICATION}:
            read["note"] = old.note if read["note"] in old.note else f"{old.note}\n\n{read['note']}"
        for name, role in (("evidence", Role.EVIDENCE), ("close_call", Role.CLOSE_CALL)):
            if role not in roles:
                del read[name]
        return read
