"""Validates outside data before it reaches an action."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator

from ledger.errors import Refused
from methodology.names import MAX_ID_LENGTH, is_id


def _checked_id(text: str) -> str:
    if not is_id(text):
        raise ValueError(f"an id is up to {MAX_ID_LENGTH} letters, digits, dots and hyphens, not “{text}”")
    return text


Id = Annotated[str, AfterValidator(_checked_id)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Line = Annotated[str, Field(max_length=200)]
Prose = Annotated[str, Field(max_length=50_000)]
Document = Annotated[str, Field(max_length=200_000)]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @field_validator("*")
    @classmethod
    def _storable(cls, value: Any) -> Any:
        if isinstance(value, str) and "\0" in value:
            raise ValueError("text cannot hold a NUL character")
        return value

    @classmethod
    def checked(cls, data: Any) -> Self:
        """Validates the data. A refusal says where each problem is."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            problems = []
            for problem in error.errors():
                place = " › ".join(
                    str(part + 1 if isinstance(part, int) else part) for part in problem["loc"]
                )
                cause = problem["msg"].removeprefix("Value error, ")
                problems.append(f"{place}: {cause}" if place else cause)
            raise Refused("\n".join(problems)) from None
