"""Small indexes, built through the real actions."""

import datetime

from evaluations.publishing.actions import correct_evaluation
from evaluations.publishing.importing import import_evaluations
from evaluations.specs import ChangeSpec, EvaluationSpec
from ledger.actors import OPERATOR
from methodology.actions import draft_version, publish_version
from methodology.specs import VersionSpec


def day(number):
    """A day of January 2024."""
    return datetime.date(2024, 1, number)


def version_spec(label="1.0", axes=2, items_per_axis=2, **fields):
    """Axes `a`, `b`, … with items `a.1`, `a.2`, …, all of which allow N/A."""
    return VersionSpec.checked(
        {
            "version": label,
            "axes": [
                {
                    "id": axis,
                    "title": f"Axis {axis}",
                    "items": [
                        {
                            "id": f"{axis}.{number}",
                            "title": f"Item {axis}{number}",
                            "yes_when": "It is shown.",
                            "not_applicable_when": "It cannot arise.",
                        }
                        for number in range(1, items_per_axis + 1)
                    ],
                }
                for axis in "abcdefghijklmnopqrstuvwxyz"[:axes]
            ],
            **fields,
        }
    )


def make_version(label="1.0", **options):
    return publish_version(
        actor=OPERATOR, version=draft_version(actor=OPERATOR, spec=version_spec(label, **options))
    )


def evaluation_spec(name, marks, version, date=None, close_calls=(), **fields):
    """`marks` has a Y, N or - for each item."""
    checks = [
        {"item": item, "answer": answer, "close_call": item in close_calls}
        for item, answer in version.scheme.unpack(marks).items()
    ]
    return EvaluationSpec.checked(
        {
            "agent": {"name": name},
            "methodology": version.label,
            "date": date or day(1),
            "checks": checks,
            **fields,
        }
    )


def make_evaluation(name, marks, version, date=None, publish=True, **options):
    spec = evaluation_spec(name, marks, version, date, **options)
    return import_evaluations(actor=OPERATOR, specs=[spec], publish=publish)[0].evaluation


def make_correction(evaluation, item, answer, date=None, reason="We misread the source.", **change):
    changes = [ChangeSpec.checked({"item": item, "answer": answer, **change})]
    return correct_evaluation(
        actor=OPERATOR, evaluation=evaluation, changes=changes, reason=reason, date=date
    )
