"""An evaluation as a YAML document."""

from typing import Any

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.documents import Document
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings, unreadable
from evaluations.sheets.reading.validating import validated
from evaluations.specs import CheckSpec, EvaluationSpec
from evaluations.spellings import read_date


def read_evaluation(document: Document, items: Items, findings: Findings) -> EvaluationSpec | None:
    data = dict(document.data)
    if "axes" in data:
        raise unreadable(document.at("axes"), _("this is a methodology, and not an evaluation"))
    if isinstance(data.get("agent"), str):
        data["agent"] = {"name": data["agent"]}
    if "date" in data:
        try:
            data["date"] = read_date(str(data.pop("date")))
        except Cause as cause:
            findings.add(document.at("date"), cause)
    if isinstance(data.get("checks"), list):
        data["checks"] = _checks(document, items, findings)
    return validated(EvaluationSpec, data, document.places, findings)


def _checks(document: Document, items: Items, findings: Findings) -> list[CheckSpec]:
    checks: dict[str, CheckSpec] = {}
    problems_before = len(findings.problems)
    for at, typed in enumerate(document.data["checks"]):
        paths = [("checks", at), *(("checks", at, key) for key in typed if isinstance(typed, dict))]
        places = {path[2:]: document.at(*path) for path in paths}
        check = validated(CheckSpec, _with_listed_evidence(typed), places, findings)
        item = check and items.find(check.item, places["item",], findings)
        if check and item:
            items.check_answer(item, check.answer, places["answer",], findings)
            if item.id in checks:
                findings.problem(places["item",], _("“%(name)s” is given twice"), name=item.title)
            checks[item.id] = check.model_copy(update={"item": item.id})
    if len(findings.problems) == problems_before:
        items.check_complete(checks, document.at("checks"), findings)
    return list(checks.values())


def _with_listed_evidence(check: Any) -> Any:
    if isinstance(check, dict) and isinstance(check.get("evidence"), str):
        return {**check, "evidence": check["evidence"].split()}
    return check
