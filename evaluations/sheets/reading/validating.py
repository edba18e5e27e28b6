"""Validates what a reader gathered, and points each problem back at the file."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.problems import Findings, Place
from methodology.validation import Spec

Path = tuple[str | int, ...]
SomeSpec = TypeVar("SomeSpec", bound=Spec)

_MESSAGES = {
    "missing": _("“%(field)s” is missing or blank"),
    "extra_forbidden": _("“%(field)s” is not a key that belongs here"),
    "string_too_long": _("“%(field)s” is longer than %(max_length)s characters"),
    "model_type": _("keys with values are expected here"),
}


def validated(
    kind: type[SomeSpec], data: Any, places: Mapping[Path, Place], findings: Findings
) -> SomeSpec | None:
    """The spec, or None after reporting each problem at its place. `places` must have the empty path."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        report_problems(error, places, findings)
        return None


def report_problems(error: ValidationError, places: Mapping[Path, Place], findings: Findings) -> None:
    for problem in error.errors():
        path, context = problem["loc"], problem.get("ctx", {})
        place = next(places[path[:end]] for end in range(len(path), -1, -1) if path[:end] in places)
        field = next((part for part in reversed(path) if isinstance(part, str)), "")
        detail = problem["msg"].removeprefix("Value error, ")
        if isinstance(context.get("error"), Cause):
            findings.add(place, context["error"])
        else:
            general = "%(field)s: %(detail)s" if field else "%(detail)s"
            message = _MESSAGES.get(problem["type"], general)
            findings.problem(place, message, **{**context, "field": field, "detail": detail})
