"""The kinds of entry about the index's settings and its methodology."""

from collections.abc import Callable
from typing import Any

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from ledger.records import GIVEN, Body, Holding, Record, columns
from methodology.models import Axis, Item, Profile, Question, Translation, Version
from methodology.specs import AxisWording, ItemWording, ProfileWording, QuestionWording

# A redaction leaves this where an empty text would change a meaning, or leave a heading empty.
PLACEHOLDER = "[redacted]"


def _placeholders(*names: str) -> dict[str, Callable[[Any], str]]:
    return {name: lambda row, name=name: getattr(row, name) and PLACEHOLDER for name in names}  # type: ignore[misc]


def _one(parts: list[Body], key: str, value: str) -> Body:
    return next((part for part in parts if part[key] == value), {})


INDEX_DESCRIBED = Record(
    "index.described",
    _("Index settings"),
    _("The index’s name, description or settings were set."),
    Profile,
    columns("language", "time_zone"),
    texts=(*ProfileWording.model_fields, "data_licence", "translations"),
    codes=columns("language", "time_zone", "regrade_after_months"),
    older={"regrade_after_months": 6},
)
METHODOLOGY_PUBLISHED = Record(
    "methodology.published",
    _("Methodology published"),
    _("Methodology %(version)s was published."),
    Version,
    columns(version="label", weighting="weighting", axes=GIVEN, trials=GIVEN),
    texts=("name", "text", "axes", "selfcheck", "change_note"),
    codes=columns("language", "weighting", version="label"),
    stand_ins=_placeholders("text"),
    copies=[
        Holding(
            Axis,
            tuple(AxisWording.model_fields),
            F("version__entry"),
            lambda axis, body: _one(body["axes"], "id", axis.key),
            {"title": lambda axis: axis.key},
        ),
        Holding(
            Item,
            tuple(ItemWording.model_fields),
            F("version__entry"),
            lambda item, body: _one(_one(body["axes"], "id", item.axis.key).get("items", []), "id", item.key),
            {"title": lambda item: item.key, **_placeholders("yes_when", "not_applicable_when")},
            related=("axis",),
        ),
        Holding(
            Question,
            tuple(QuestionWording.model_fields),
            F("version__entry"),
            lambda question, body: _one(body["selfcheck"], "item", question.item.key),
            _placeholders("question"),
            related=("item",),
        ),
    ],
)
METHODOLOGY_TRANSLATED = Record(
    "methodology.translated",
    _("Methodology translated"),
    _("A translation of methodology %(version)s was published (%(language)s)."),
    Translation,
    columns("language", "model_translated", version="version__label"),
    texts=("wording",),
)
