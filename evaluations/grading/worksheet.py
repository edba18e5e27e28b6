"""One grader's drafts, item by item."""

from dataclasses import dataclass, field

from desk.fingerprints import Fingerprint
from evaluations.grading.drafting import Draft
from evaluations.grading.inheriting import answers_by_key, bare_answers, missed_correction, same_wording
from evaluations.grading.models import Assignment, Check
from evaluations.models import Answer
from evaluations.tried import trial_checks
from methodology.checklist import Checklist, checklist_of
from methodology.models import Axis, Item


@dataclass(frozen=True)
class Row:
    item: Item
    draft: Draft
    problem: str
    # The answer in the evaluation that the drafts started from.
    earlier: Answer | None
    reworded: bool
    corrected: Answer | None
    came_with_no_evidence: bool = False


@dataclass(frozen=True)
class Worksheet:
    sections: list[tuple[Axis, list[Row]]]
    checklist: Checklist
    # The items that a lab report decides, and that the grader therefore does not answer.
    tried: list[Item] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for _axis, rows in self.sections for row in rows]

    @property
    def unfinished(self) -> list[Row]:
        return [row for row in self.rows if row.problem]

    @property
    def done(self) -> int:
        return len(self.rows) - len(self.unfinished)

    @property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(row.draft.as_fact(row.item.title) for row in self.rows)


def worksheet_of(assignment: Assignment) -> Worksheet:
    evaluation = assignment.evaluation
    checklist = checklist_of(evaluation.version)
    untranslated = evaluation.version.item_set.in_bulk()
    checks = {check.item_id: check for check in assignment.checks.all()}
    basis, bare = answers_by_key(assignment.basis_id), bare_answers([assignment])[assignment.pk]

    def row(item: Item) -> Row:
        check, earlier = checks.get(item.pk) or Check(), basis.get(item.key)
        draft = Draft.of(check)
        reworded = earlier is not None and not same_wording(earlier.item, untranslated[item.pk])
        corrected = missed_correction(check, earlier, evaluation) if check.inherited_from_id else None
        problem = draft.problem(item, excused=bare.get(item.pk, ""))
        return Row(item, draft, problem, earlier, reworded, corrected, item.pk in bare)

    tried = trial_checks(evaluation)
    sections = [
        (axis, rows)
        for axis, items in checklist.sections
        if (rows := [row(item) for item in items if item.pk not in tried])
    ]
    return Worksheet(sections, checklist, [item for item in checklist.items.values() if item.pk in tried])
