"""An evaluation as a YAML document."""

from functools import partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.documents import Document
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.validating import report_problems, validated
from evaluations.specs import CheckSpec, EvaluationSpec
from evaluations.spellings import read_date
from evaluations.tried import JudgedReport
from ledger.errors import Refused
from methodology.scoring import NOT_APPLICABLE


def read_evaluation(
    document: Document, items: Items, findings: Findings, folder: Path | None = None
) -> EvaluationSpec | None:
    """`folder` is where the path of a lab report starts from. Without it, no report is read."""
    data = dict(document.data)
    if "axes" in data:
        raise unreadable(document.at("axes"), _("this is a methodology, and not an evaluation"))
    if isinstance(data.get("agent"), str):
        data["agent"] = {"name": data["agent"]}
    for key in ("date", "released"):
        try:
            if key in data:
                data[key] = read_date(str(data.pop(key)))
        except Cause as cause:
            findings.add(document.at(key), cause)
    excused: set[str] = set()
    if "lab" in data:
        judged = _report(document, folder)
        data["lab"], excused = judged.content, set(judged.verdicts(items.version.trials()))
    if _carries_over(data):
        # The import says which items cannot be carried over.
        excused = set(items.by_id)
        data.setdefault("checks", [])
    if isinstance(document.data.get("checks"), list):
        data["checks"] = _checks(document, items, findings, excused)
    return validated(EvaluationSpec, data, document.places, findings)


def _carries_over(data: dict[str, Any]) -> bool:
    try:
        return TypeAdapter(bool).validate_python(data["carry_over"]) if "carry_over" in data else False
    except ValidationError:
        # The spec names this fault, and a list of unanswered items would only hide it.
        return True


def _report(document: Document, folder: Path | None) -> JudgedReport:
    place, path = document.at("lab"), document.data["lab"]
    if folder is None:
        raise unreadable(
            place,
            _(
                "an uploaded file cannot name a lab report; import it with the import_scores command, "
                "or leave out “lab” and attach the report to the draft"
            ),
        )
    if not isinstance(path, str) or "\0" in path:
        raise unreadable(place, _("the path of a lab report is expected here"))
    try:
        return JudgedReport.of(File.at(folder / path).content)
    except Refused as refusal:
        raise unreadable(place, "%(refusal)s", refusal=refusal) from None


def _checks(document: Document, items: Items, findings: Findings, excused: set[str]) -> list[CheckSpec]:
    checks: dict[str, CheckSpec] = {}
    problems_before = len(findings.problems)
    for at, typed in enumerate(document.data["checks"]):
        try:
            check = CheckSpec.model_validate(_with_listed_evidence(typed))
        except ValidationError as error:
            paths = [(), *((key,) for key in typed if isinstance(typed, dict))]
            report_problems(error, {path: document.at("checks", at, *path) for path in paths}, findings)
            continue
        place = partial(document.at, "checks", at)
        if item := items.get(check.item) or items.find(check.item, place("item"), findings):
            if check.answer == NOT_APPLICABLE:
                items.check_answer(item, check.answer, place("answer"), findings)
            if item.id in checks:
                findings.problem(place("item"), _("“%(name)s” is given twice"), name=item.title)
            checks[item.id] = check if check.item == item.id else check.model_copy(update={"item": item.id})
    if len(findings.problems) == problems_before:
        items.check_complete({*checks, *excused}, document.at("checks"), findings)
    return list(checks.values())


def _with_listed_evidence(check: Any) -> Any:
    if isinstance(check, dict) and isinstance(check.get("evidence"), str):
        return {**check, "evidence": check["evidence"].split()}
    return check
