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


def p_value(chance: float, equals: str = "") -> str:
    return "<0.001" if chance < 0.001 else f"{equals}{chance:.3f}"


def money(amount: float | None) -> str:
    """A cost, in whatever unit the file uses."""
    if amount is None:
        return NOTHING
    return f"{amount:,.2f}" if amount >= 0.1 or not amount else f"{amount:.6f}".rstrip("0").ljust(4, "0")
