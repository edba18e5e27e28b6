"""A sheet of items × agents, or one agent's report with its justifications and references."""

import re
from dataclasses import dataclass, field
from typing import Any

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Cell, Grid, Line, filled
from evaluations.sheets.reading.headings import ABOUT_AGENTS, Role
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.long_sheet import AgentRows, split_by_agent
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.references import read_references
from evaluations.sheets.reading.score_columns import AgentColumn, KnownAgent, find_columns
from evaluations.sheets.reading.score_layout import Table, find_grid, table_in
from evaluations.sheets.reading.tables import explaining_hidden
from evaluations.sheets.reading.totals import Total, check_totals
from evaluations.sheets.reading.validating import validated
from evaluations.specs import CheckSpec, EvaluationSpec
from evaluations.spellings import answer_in, read_answer, read_date, word
from methodology.names import comparable, slug_from
from methodology.scoring import NO, NOT_APPLICABLE, YES, score
from methodology.specs import ItemSpec

Answers = dict[str, str]
_CROSSES = {"x", "×", "✕", "✖", "✗", "✘", "❌", "❎"}


def read_score_sheet(
    file: File, items: Items, findings: Findings, *, agent: str = "", known: KnownAgent = lambda name: None
) -> list[EvaluationSpec]:
    """Reads a sheet's evaluations. They are valid only if `findings` has no problems."""
    grid = find_grid(file, items, findings)
    with explaining_hidden(grid, findings):
        parts = split_by_agent(grid, items, findings)
        wanted = [part for part in parts if not agent or _is_of(part, agent, known)]
        # One agent's report may have a column such as Model, which names no agent.
        if not wanted and sum(len(part.grid.rows) - 1 for part in parts) > len(items.by_id):
            names = {part.about["agent"].name for part in parts}
            message = _("no row is of “%(name)s”; there are rows of: %(names)s")
            raise unreadable(grid.place, message, name=agent, names=", ".join(sorted(names)))
        if not wanted:
            return _read_grid(grid, items, findings, agent, known, {})
        return [
            spec
            for part in wanted
            for spec in _read_grid(part.grid, items, findings, part.about["agent"].name, known, part.about)
        ]


def _is_of(part: AgentRows, agent: str, known: KnownAgent) -> bool:
    names = {comparable(part.about[key].text) for key in ("agent", "name") if key in part.about}
    return bool(names & {comparable(agent), comparable(known(agent) or agent)})


def _read_grid(
    grid: Grid, items: Items, findings: Findings, agent: str, known: KnownAgent, about: dict[str, Cell]
) -> list[EvaluationSpec]:
    """`about` has the cells that describe the agent, where the grid itself does not."""
    table = table_in(grid, items, findings)
    columns = find_columns(table, agent, known, findings)
    reader = CellReader(table, items, findings)
    matched = [item.id for item, _row in table.rows if item]
    if len(matched) == len(table.rows):
        first = table.rows[0][1][table.item_column]
        items.check_complete(matched, grid.at(first) if about else grid.place, findings)

    specs = []
    complete: dict[int, Answers] = {}
    for column in columns.agents:
        checks = reader.checks(column)
        if len(checks) == len(table.rows) == len(items.by_id):
            complete[column.at] = {id_: check.answer for id_, check in checks.items()}
        specs.append(_evaluation(table, column, list(checks.values()), about, findings))
    _check_marks(table, columns.agents, findings)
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


def _check_marks(table: Table, agents: list[AgentColumn], findings: Findings) -> None:
    """Refuses a mark that may mean the opposite: an X may be a tick, and an O may be a zero."""
    typed = (dict.fromkeys(cell.text for cell in table.column(each.at)) for each in agents)
    spelled = [{word(text)[:10].rstrip("\ufe0f."): answer_in(text) for text in texts} for texts in typed]
    # One agent's column can show what a mark means in them all.
    unsure = [
        (marks, meaning, opposite)
        for marks, meaning, opposite in ((_CROSSES, NO, YES), ({"o"}, YES, NO))
        if not any(marks & own.keys() and opposite in own.values() for own in spelled)
    ]
    for column, own in zip(agents, spelled, strict=True):
        for marks, meaning, opposite in unsure:
            if opposite in own.values() or not (used := marks & own.keys()):
                continue
            place, mark = table.grid.at(table.header[column.at]), min(used).upper()
            others = [text for text, answer in own.items() if answer == meaning and text not in marks]
            if others and (meaning == NO or "1" in others):
                message = _(
                    "“%(mark)s” and “%(other)s” would both mean %(meaning)s, "
                    "and nothing means %(opposite)s; write Y and N"
                )
                findings.problem(
                    place, message, mark=mark, other=others[0], meaning=meaning, opposite=opposite
                )
            elif "x" in used:
                findings.notice(
                    place, _("every “%(mark)s” was read as N; if it is a tick, write Y"), mark=mark
                )


def _evaluation(
    table: Table, column: AgentColumn, checks: list[CheckSpec], about: dict[str, Cell], findings: Findings
) -> EvaluationSpec | None:
    place = table.grid.at(about.get("agent", table.header[column.at]))
    above = {ABOUT_AGENTS[role]: row[column.at] for role, row in table.about_agents.items()}
    about = {name: cell for name, cell in (above | about).items() if cell.text}
    said = {name: cell.name for name, cell in about.items() if table.grid.is_calculated(cell, findings)}
    name = said.get("name", column.name)
    if not slug_from(name) or re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        findings.problem(place, _("“%(name)s” cannot be a name"), name=name)
    # answers.csv has both an agent's slug and its name.
    slug = column.name if "name" in said and column.name == slug_from(column.name) else None
    data: dict[str, Any] = {
        "agent": {"name": name, "slug": slug, "maker": said.get("maker", "")},
        "checks": checks,
        **{key: said[key] for key in ("product_version", "methodology", "provenance") if key in said},
    }
    if "date" in said:
        try:
            data["date"] = read_date(said["date"])
        except Cause as cause:
            findings.add(table.grid.at(about["date"]), cause)
    return validated(EvaluationSpec, data, {(): place}, findings)


@dataclass(frozen=True)
class CellReader:
    table: Table
    items: Items
    findings: Findings
    # A check that is only an answer is the same for every agent. By the item's id and the answer.
    bare_checks: dict[tuple[str, str], CheckSpec] = field(default_factory=dict)

    def checks(self, column: AgentColumn) -> dict[str, CheckSpec]:
        """An agent's checks that can be read, by item."""
        cells = self.table.column(column.at)
        if len(cells) > 2 and not any(answer_in(cell.text) for cell in cells):
            self._refuse_column(column, filled(cells))
            return {}
        checks = {}
        for item, row in self.table.rows:
            answer = self.answer(item, row[column.at])
            if item and answer and (check := self._check(item, answer, row, column)):
                checks[item.id] = check
        return checks

    def _check(self, item: ItemSpec, answer: str, row: Line, column: AgentColumn) -> CheckSpec | None:
        if not column.details and (check := self.bare_checks.get((item.id, answer))):
            return check
        data = {"item": item.id, "answer": answer, **self.details(item, row, column)}
        check = validated(CheckSpec, data, {(): self.table.grid.at(row[column.at])}, self.findings)
        if check and not column.details:
            self.bare_checks[item.id, answer] = check
        return check

    def _refuse_column(self, column: AgentColumn, cells: list[Cell]) -> None:
        if cells:
            self.answer(None, cells[0])
        self.findings.problem(
            self.table.grid.at(self.table.header[column.at]),
            _("every answer for “%(name)s” is blank or unreadable; if it is not an agent, head it “Notes”"),
            name=column.name,
        )

    def answer(self, item: ItemSpec | None, cell: Cell) -> str | None:
        if not self.table.grid.is_calculated(cell, self.findings):
            return None
        try:
            answer = read_answer(cell.text)
        except Cause as cause:
            self.findings.add(self.table.grid.at(cell), cause)
            return None
        if item and answer == NOT_APPLICABLE:
            self.items.check_answer(item, answer, self.table.grid.at(cell), self.findings)
        return answer

    def details(self, item: ItemSpec, row: Line, column: AgentColumn) -> dict[str, Any]:
        """A check's note, evidence and flag. Remarks after the first join the note under their headings."""
        paragraphs: list[str] = []
        links: dict[str, dict[str, str]] = {}
        close_call = False
        for role, at in column.details:
            text = row[at].text
            if not self.table.grid.is_calculated(row[at], self.findings):
                continue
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
