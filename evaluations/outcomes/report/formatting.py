"""Figures as short text."""

from evaluations.terminal import counted as counted

NOTHING = "–"


def percent(rate: float | None) -> str:
    """A rate as a percentage. It is never rounded to 100% or to 0%."""
    if rate is None:
        return NOTHING
    if 0 < rate < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def between(interval: list[float] | None) -> str:
    return f"{percent(interval[0])} – {percent(interval[1])}" if interval else NOTHING


def minute(time: str | None) -> str:
    return time[:16].replace("T", " ") if time else NOTHING


def when(time: str | None, attempt: int) -> str:
    return minute(time) if time else f"#{attempt:,}"
