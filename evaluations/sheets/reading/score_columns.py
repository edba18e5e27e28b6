"""Which columns of a score sheet are agents, and which hold their notes, totals or something else."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.grid import Cell, filled
from evaluations.sheets.reading.headings import SUMS, Role, qualified, role_of
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.score_layout import Table
from evaluations.sheets.reading.totals import number_in
from evaluations.spellings import answer_in
from methodology.names import comparable
from methodology.scoring import NO, YES

# From a name to the slug of the agent that the index already knows by it.
KnownAgent = Callable[[str], str | None]

DETAILS = (Role.JUSTIFICATION, Role.NOTES, Role.DISCLOSURE, Role.EVIDENCE, Role.CLOSE_CALL)
_NEVER_AGENTS = (Role.WEIGHT, Role.FLAG, Role.CLOSE_CALL, Role.ANSWER, *SUMS)
_ALMOST_ANSWERS = {"partial", "partly", "maybe", "unknown", "nein"}
_SHORT = 12
# The methodology already has what these say, so leaving them out needs no notice.
_RESTATED = (
    Role.ID,
    Role.ITEM,
    Role.NUMBER,
    Role.AXIS,
    Role.YES_WHEN,
    Role.NOT_ENOUGH,
    Role.NOT_APPLICABLE_WHEN,
    Role.REVISION,
)


@dataclass
class AgentColumn:
    name: str
    at: int
    details: list[tuple[Role, int]] = field(default_factory=list)


@dataclass(frozen=True)
class Columns:
    agents: list[AgentColumn]
    totals: list[int]


def _roles(table: Table) -> list[Role | None]:
    """Each column's role. In a header of two rows, the heading may be in the upper one."""
    upper = table.above[-1] if table.above else table.header
    return [
        None if at == table.item_column else role_of(cell.text or upper[at].text)
        for at, cell in enumerate(table.header)
    ]


def _identity(name: str, known: KnownAgent) -> str:
    return comparable(known(name) or name)


def _mostly(cells: list[Cell], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell.text)) for cell in cells) >= len(cells)


def _is_attempt(text: str) -> bool:
    """An answer, or something that was meant as one."""
    return bool(
        len(text) <= 3 or answer_in(text) or number_in(text) is not None or text.lower() in _ALMOST_ANSWERS
    )


def _is_agent(table: Table, at: int, role: Role | None, known: KnownAgent) -> bool:
    """Whether a column is an agent's. In doubt it is, so that bad cells are refused and not ignored."""
    heading, cells = table.header[at].name, filled(table.column(at))
    if heading and known(heading):
        return True
    if role in _NEVER_AGENTS or heading.endswith("?"):
        return False
    if role is not None:  # An agent may be called Comment or Code.
        yes_or_no = sum(answer_in(cell.text) in (YES, NO) for cell in cells)
        return yes_or_no > 2 and 4 * yes_or_no >= 3 * len(table.rows)
    if not cells:
        return bool(heading) and qualified(heading)[1] not in DETAILS
    numbers = [number_in(cell.text) for cell in cells]
    is_numbering = numbers == list(range(len(cells))) or set(numbers) == set(range(1, len(cells) + 1))
    if len(cells) > 2 and is_numbering:
        return False
    has_total = any(number_in(row[at].text) is not None for _ids, row in table.totals)
    short = _mostly(cells, lambda text: len(text) <= _SHORT)
    some_answer = any(answer_in(cell.text) in (YES, NO) for cell in cells)
    after_items = at > table.item_column
    return has_total or (short and some_answer) or (after_items and _mostly(cells, _is_attempt))


def find_columns(table: Table, agent: str, known: KnownAgent, findings: Findings) -> Columns:
    """Finds the agents' columns. With `agent`, the sheet is that agent's report or has a column for it."""
    roles = _roles(table)
    answers = [at for at, role in enumerate(roles) if role is Role.ANSWER]
    if not agent:
        answers = [at for at in answers if _holds_answers(filled(table.column(at)))]
    has_own_column = agent and any(
        _identity(cell.name, known) == _identity(agent, known) for cell in table.header
    )
    if grouped := _under_agents(table, roles, answers, known, findings):
        columns = Columns(grouped, totals=[at for at, role in enumerate(roles) if role in SUMS])
        if agent:
            _narrow(table, columns, roles, agent, known)
    elif answers and not has_own_column:
        columns = Columns([_report(table, roles, answers, agent)], totals=[])
    else:
        columns = _matrix(table, roles, known, findings)
        if agent:
            _narrow(table, columns, roles, agent, known)
    used = {table.item_column, *columns.totals}
    used |= {at for column in columns.agents for at in (column.at, *(at for _role, at in column.details))}
    for at, heading in enumerate(table.header):
        if at not in used and roles[at] not in _RESTATED and (cells := filled(table.column(at))):
            shown = heading if heading.text else cells[0]
            findings.notice(table.grid.at(shown), _("“%(name)s” was left out"), name=shown.name)
    return columns


def _holds_answers(cells: list[Cell]) -> bool:
    """Whether a column headed Score holds answers. Beside several agents, it holds their sum."""
    return all((number_in(cell.text) or 0) <= 1 for cell in cells)


def _details(roles: list[Role | None]) -> list[tuple[Role, int]]:
    # Beside a definition and a justification, the notes are the item's and not the grader's.
    about_item = {Role.NOTES} if {Role.YES_WHEN, Role.JUSTIFICATION} <= set(roles) else set()
    return [
        (role, at)
        for role in DETAILS
        for at, held in enumerate(roles)
        if held is role and role not in about_item
    ]


def _under_agents(
    table: Table, roles: list[Role | None], answers: list[int], known: KnownAgent, findings: Findings
) -> list[AgentColumn]:
    """The agents of a header of two rows, where each name stands over its own Answer, Notes and so on."""
    above = [row for row in table.above if row not in table.about_agents.values()]
    if len(answers) < 2 or not above:
        return []
    upper = above[-1]
    # A merged cell has its text only in its first column. In a CSV file, a name may also be repeated.
    starts = [
        at for at, cell in enumerate(upper) if cell.text and (not at or cell.text != upper[at - 1].text)
    ]
    agents: dict[str, AgentColumn] = {}
    for start, end in pairwise([*starts, len(upper)]):
        own = [at for at in answers if start <= at < end]
        if len(own) > 1 or (own and (start <= table.item_column or role_of(upper[start].text))):
            return []
        if own:
            details = [(role, at) for role, at in _details(roles) if start <= at < end]
            column = AgentColumn(upper[start].name, own[0], details)
            if agents.setdefault(_identity(column.name, known), column) is not column:
                findings.problem(
                    table.grid.at(upper[start]), _("“%(name)s” is given twice"), name=column.name
                )
    return list(agents.values()) if starts and answers[0] >= starts[0] else []


def _report(table: Table, roles: list[Role | None], answers: list[int], agent: str) -> AgentColumn:
    if len(answers) > 1:
        answers = [at for at in answers if any(answer_in(cell.text) for cell in table.column(at))] or answers
    heading = table.header[answers[-1]]
    if len(answers) > 1:
        raise unreadable(
            table.grid.at(heading),
            _("more than one column holds answers; keep one, or head each with its agent’s name"),
        )
    if not agent:
        raise unreadable(
            table.grid.at(heading),
            _("the column “%(name)s” makes this one agent’s report; name the agent (--agent)"),
            name=heading.name,
        )
    return AgentColumn(agent, answers[0], _details(roles))


def _matrix(table: Table, roles: list[Role | None], known: KnownAgent, findings: Findings) -> Columns:
    agents: dict[str, AgentColumn] = {}
    others = []
    for at, heading in enumerate(table.header):
        if at == table.item_column:
            continue
        identity = _identity(heading.name, known)
        if not _is_agent(table, at, roles[at], known):
            others.append(at)
        elif not identity:
            findings.problem(table.grid.at(heading), _("these answers have no agent’s name"))
        elif identity in agents:
            findings.problem(table.grid.at(heading), _("“%(name)s” is given twice"), name=heading.name)
        else:
            agents[identity] = AgentColumn(heading.name, at)
    if not agents:
        findings.refuse_if_any()
        raise unreadable(table.grid.place, _("no column holds answers such as Y, N or N/A"))
    for at in others:
        subject, role = qualified(table.header[at].text)
        if role in DETAILS and (owner := agents.get(_identity(subject, known))):
            owner.details.append((role, at))
    return Columns(list(agents.values()), [at for at in others if roles[at] in (*SUMS, Role.ANSWER)])


def _narrow(table: Table, columns: Columns, roles: list[Role | None], agent: str, known: KnownAgent) -> None:
    """Keeps one agent's column. If it is the only one, its heading may be anything but another agent."""
    named = [column for column in columns.agents if _identity(column.name, known) == _identity(agent, known)]
    # The agent's own answers may be among the hidden ones.
    hidden = table.grid.hidden_rows if table.grid.turned else table.grid.hidden_columns
    if len(columns.agents) == 1 and (named or not (hidden or known(columns.agents[0].name))):
        only = columns.agents[0]
        named = [AgentColumn(agent, only.at, only.details or _details(roles))]
    if not named:
        raise unreadable(
            table.grid.place,
            _("no column is headed “%(name)s” or “Answer”; answers are under: %(names)s"),
            name=agent,
            names=", ".join(column.name for column in columns.agents),
        )
    columns.agents[:] = named
    columns.totals.clear()
