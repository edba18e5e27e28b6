"""An import's first step: all the checking and encoding that depends on nothing that can change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import orjson
from django.utils.translation import gettext as _

from evaluations.drafts import check_body
from evaluations.rules import refuse_future, refuse_stray_na
from evaluations.specs import CheckSpec, EvaluationSpec
from evaluations.tried import JudgedReport
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.formats.leaves import salted_anew
from ledger.writing import encoded_body
from methodology.models import Item, Version
from methodology.names import Directory
from methodology.profile import today
from methodology.scoring import Result, score
from methodology.versions import find_version, item_directory


@dataclass(frozen=True)
class Checked:
    """One evaluation, complete and ready to store."""

    # Without its checks, which take far less memory as `bodies`.
    spec: EvaluationSpec
    version: Version
    judged: JudgedReport | None
    marks: str
    result: Result
    # In the methodology's order, with the body of each one's check.
    items: list[Item]
    bodies: list[bytes]

    def checks(self) -> Iterator[tuple[Item, dict[str, Any]]]:
        return zip(self.items, map(orjson.loads, self.bodies), strict=True)


@contextmanager
def naming_the_agent(spec: EvaluationSpec) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{spec.agent.name}: {refusal}") from None


class Checker:
    """`trust_dates` allows future dates, so the starter edition loads on any clock."""

    def __init__(self, actor: Actor, *, trust_dates: bool = False) -> None:
        actor.require_editor()
        self._actor, self._trust_dates, self._today = actor, trust_dates, today()
        self._methodology = cache(_methodology)
        self._last_encoded: dict[tuple[str, str], tuple[CheckSpec, bytes]] = {}

    def checked(self, spec: EvaluationSpec) -> Checked:
        version, directory, items = self._methodology(spec.methodology)
        with naming_the_agent(spec):
            if spec.date and spec.date > self._today and not self._trust_dates:
                refuse_future(spec.date)
            judged = None if spec.lab is None else JudgedReport.of(spec.lab)
            if judged:
                # Whether it is of the right agent is known only to the plan.
                judged.require_subject(judged.report.agent, spec.product_version, version)
            checks = _checks_by_id(spec, directory) | (judged.checks(version) if judged else {})
            if unanswered := [item.title for item in items if item.key not in checks]:
                raise Refused(_("No answer for: %(items)s.") % {"items": "; ".join(unanswered)})
            answers, bodies = {}, []
            for item in items:
                check = checks[item.key]
                refuse_stray_na(item, check.answer)
                answers[item.key] = check.answer
                bodies.append(self._body_of(check))
        marks, result = version.scheme.pack(answers), score(version.scheme, answers)
        return Checked(spec.model_copy(update={"checks": []}), version, judged, marks, result, items, bodies)

    def _body_of(self, check: CheckSpec) -> bytes:
        """In a sheet with no notes, all agents that give an answer share one check."""
        last = self._last_encoded.get(key := (check.item, check.answer))
        if last and last[0] is check:
            return salted_anew(last[1])
        body = encoded_body(self._actor, check_body(check))
        self._last_encoded[key] = check, body
        return body


def _methodology(label: str | None) -> tuple[Version, Directory[Item], list[Item]]:
    version = find_version(label)
    directory = item_directory(version)
    return version, directory, [directory.find(key) for key in version.scheme.items]


def _checks_by_id(spec: EvaluationSpec, items: Directory[Item]) -> dict[str, CheckSpec]:
    checks: dict[str, CheckSpec] = {}
    for check in spec.checks:
        item = items.find(check.item)
        if item.key in checks:
            raise Refused(_("“%(item)s” is answered twice.") % {"item": item.title})
        checks[item.key] = check if check.item == item.key else check.model_copy(update={"item": item.key})
    return checks
