"""A sheet of items × agents, or one agent's report with its justifications and references."""

import re
from dataclasses import dataclass
from typing import Any

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Cell, Line, filled
from evaluations.sheets.reading.headings import Role
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings
from evaluations.sheets.reading.references import read_references
from evaluations.sheets.reading.score_columns import AgentColumn, KnownAgent, find_columns
from evaluations.sheets.reading.score_layout import Table, find_table
from evaluations.sheets.reading.totals import Total, check_totals
from evaluations.sheets.reading.validating import validated
from evaluations.sheets.reading.workbook import UNCALCULATED
from evaluations.specs import CheckSpec, EvaluationSpec
from evaluations.spellings import answer_in, read_answer, read_date
from methodology.names import slug_from
from methodology.scoring import YES, score
from methodology.specs import ItemSpec

Answers = dict[str, str]


def read_score_sheet(
    file: File, items: Items, findings: Findings, *, agent: str = "", known: KnownAgent = lambda name: None
) -> list[EvaluationSpec]:
    """Reads a sheet's evaluations. They are valid only if `findings` has no problems."""
    table = find_table(file, items, findings)
    columns = find_columns(table, agent, known, findings)
    reader = CellReader(table, items, findings)
    matched = [item.id for item, _row in table.rows if item]
    if len(matched) == len(table.rows):
        items.check_complete(matched, table.grid.place, findings)

    specs = []
    complete: dict[int, Answers] = {}
    for column in columns.agents:
        checks = reader.checks(column)
        if len(checks) == len(table.rows) == len(items.by_id):
            complete[column.at] = {id_: check.answer for id_, check in checks.items()}
        specs.append(_evaluation(table, column, list(checks.values()), findings))
    _check_total_rows(table, complete, items, findings)
    if len(complete) == len(columns.agents):
        for at in columns.totals:
            totals = [
                Total(row[at], [answers[item.id] for answers in complete.values()])
                for item, row in table.rows
                if item
            ]
            check_totals(table.grid, totals, findings)
    return [spec for spec in specs if spec]


def _check_total_rows(table: Table, complete: dict[int, Answers], items: Items, findings: Findings) -> None:
    scheme = items.version.scheme()
    for ids, row in table.totals:
        totals = [
            Total(row[at], list(answers.values()), score(scheme, answers).overall)
            if ids is None
            else Total(row[at], [answers[id_] for id_ in ids])
            for at, answers in complete.items()
        ]
        check_totals(table.grid, totals, findings)


def _evaluation(
    table: Table, column: AgentColumn, checks: list[CheckSpec], findings: Findings
) -> EvaluationSpec | None:
    place = table.grid.at(table.header[column.at])
    if not slug_from(column.name) or re.search(r"[\x00-\x1f\x7f-\x9f]", column.name):
        findings.problem(place, _("“%(name)s” cannot be a name"), name=column.name)
    about = {role: row[column.at] for role, row in table.about_agents.items() if row[column.at].text}
    said = {role: cell.name for role, cell in about.items()}
    data: dict[str, Any] = {
        "agent": {"name": column.name, "maker": said.get(Role.MAKER, "")},
        "product_version": said.get(Role.PRODUCT_VERSION, ""),
        "checks": checks,
    }
    if Role.DATE in about:
        try:
            data["date"] = read_date(said[Role.DATE])
        except Cause as cause:
            findings.add(table.grid.at(about[Role.DATE]), cause)
    return validated(EvaluationSpec, data, {(): place}, findings)


@dataclass(frozen=True)
class CellReader:
    table: Table
    items: Items
    findings: Findings

    def checks(self, column: AgentColumn) -> dict[str, CheckSpec]:
        """An agent's checks that can be read, by item."""
        cells = self.table.column(column.at)
        if len(cells) > 2 and not any(answer_in(cell.text) for cell in cells):
            self._refuse_column(column, filled(cells))
            return {}
        checks = {}
        for item, row in self.table.rows:
            answer = self.answer(item, row[column.at])
            if item and answer:
                data = {"item": item.id, "answer": answer, **self.details(item, row, column)}
                place = self.table.grid.at(row[column.at])
                if check := validated(CheckSpec, data, {(): place}, self.findings):
                    checks[item.id] = check
        return checks

    def _refuse_column(self, column: AgentColumn, cells: list[Cell]) -> None:
        if cells:
            self.answer(None, cells[0])
        self.findings.problem(
            self.table.grid.at(self.table.header[column.at]),
            _("every answer for “%(name)s” is blank or unreadable; if it is not an agent, head it “Notes”"),
            name=column.name,
        )

    def answer(self, item: ItemSpec | None, cell: Cell) -> str | None:
        place = self.table.grid.at(cell)
        if cell.text == UNCALCULATED:
            self.findings.problem(place, _("this formula has no saved result; open the workbook and save it"))
            return None
        try:
            answer = read_answer(cell.text)
        except Cause as cause:
            self.findings.add(place, cause)
            return None
        if item:
            self.items.check_answer(item, answer, place, self.findings)
        return answer

    def details(self, item: ItemSpec, row: Line, column: AgentColumn) -> dict[str, Any]:
        """A check's note, evidence and flag. Remarks after the first join the note under their headings."""
        paragraphs: list[str] = []
        links: dict[str, dict[str, str]] = {}
        close_call = False
        for role, at in column.details:
            text = row[at].text
            if role is Role.CLOSE_CALL:
                close_call = self._flag(row[at])
                continue
            if role is Role.EVIDENCE:
                found, text = read_references(row[at])
                links |= {link["url"]: link for link in found}
            if text and not (role is Role.NOTES and text == item.notes.partition("\n\n")[0]):
                is_note = not paragraphs and role in (Role.JUSTIFICATION, Role.NOTES)
                paragraphs.append(text if is_note else f"{self.table.header[at].name}: {text}")
        return {"note": "\n\n".join(paragraphs), "evidence": list(links.values()), "close_call": close_call}

    def _flag(self, cell: Cell) -> bool:
        if cell.text and answer_in(cell.text) is None:
            self.findings.problem(self.table.grid.at(cell), _("write Y or N here, or leave it blank"))
        return answer_in(cell.text) == YES
