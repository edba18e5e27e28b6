"""Answers, dates and times as people type them, for score sheets and outcome files alike."""

import datetime
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Literal, get_args

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from methodology.scoring import NO, NOT_APPLICABLE, YES

DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)

ANSWERS = {
    spelling: answer
    for answer, spellings in {
        YES: "y yes true 1 pass passed o ○ ◯ ⭕ ✓ ✔ √ 🗸 ✅ ☑ 예 네",
        NO: "n no false 0 fail failed x × ✕ ✖ ✗ ✘ ❌ ❎ 아니요 아니오 notshown",
        NOT_APPLICABLE: "na n/a n.a notapplicable 해당없음",
    }.items()
    for spelling in spellings.split()
}
# Smaller numbers are not Unix times of any agent's run, and larger ones are in milliseconds.
EARLIEST_UNIX_TIME = 1e8
UNIX_MILLISECONDS = 1e11
LONGEST_TIME = 80
_IS_CERTAIN = re.compile(r"(?i)^\d{4}|\d{4}[-/.]\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
# Three numbers, such as 1/2/2026, 26. 3. 14. or 260314, that are not part of a time or of a longer date.
_NUMBERS = re.compile(
    r"(?:^|(?<=[\s,(]))(?:(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d?)|^(\d\d)(\d\d)(\d\d))"
    r"(?![\d:])(?:\.(?!\d))?"
)


class AmbiguousDate(ValueError):
    """The date fits more than one order of day, month and year."""


class ContradictedOrder(AmbiguousDate):
    """The date fits only another order than the one that was given."""


def word(value: object) -> str:
    """The value as text, with letter case, outer spaces and Unicode form ignored."""
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()


@lru_cache(maxsize=1024)
def answer_in(typed: str) -> str | None:
    # U+FE0F only asks for a tick to be drawn in colour.
    plain = word(typed).replace("\ufe0f", "").removesuffix(".")
    is_number = re.fullmatch(r"[01]([.,]0+)?(e\+?0+)?", plain)
    return ANSWERS.get(plain[0] if is_number else "".join(plain.split()))


def read_answer(typed: str) -> str:
    if answer := answer_in(typed):
        return answer
    if not typed.strip():
        raise Cause(_("the answer is blank; write Y, N or N/A"))
    if re.fullmatch(r"(0?[.,]\d+|1[/⁄]2)\.?", word(typed)):
        raise Cause(_("“%(typed)s” is part of a point, and a check is Y, N or N/A"), typed=typed)
    raise Cause(_("“%(typed)s” is not an answer; write Y, N or N/A"), typed=typed)


def read_date(typed: str) -> datetime.date:
    """Reads any spelling that can mean only one day."""
    try:
        date = _from_words(typed, None, with_zone=False).date()
        if str(date.year) not in word(typed):
            raise AmbiguousDate(typed)
    except AmbiguousDate:
        raise Cause(
            _("“%(typed)s” could mean more than one day; write it as YYYY-MM-DD"), typed=typed
        ) from None
    except ValueError:
        raise Cause(_("“%(typed)s” is not a date; write it as YYYY-MM-DD"), typed=typed) from None
    return date


def moment(value: object, order: DateOrder | None = None) -> datetime.datetime:
    """Reads a date with or without a time, or raises ValueError. No zone is assumed."""
    spelled = str(value).strip()
    whole = spelled.partition(".")[0]
    try:
        if not (whole.isdecimal() and len(whole) <= 13 and int(whole) >= EARLIEST_UNIX_TIME):
            return datetime.datetime.fromisoformat(spelled)
        seconds = float(spelled) / (1000 if int(whole) >= UNIX_MILLISECONDS else 1)
        return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
    except ValueError:
        return _from_words(spelled, order)


def _known_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)
    return offset


@lru_cache(maxsize=4096)
def _from_words(spelled: str, order: DateOrder | None, *, with_zone: bool = True) -> datetime.datetime:
    from dateutil import parser

    if len(spelled) > LONGEST_TIME:
        raise ValueError(spelled)
    spelled = unicodedata.normalize("NFKC", spelled).strip().strip(" .")
    # In "GMT+0900" people mean nine hours ahead, where dateutil would follow POSIX and take it as behind.
    spelled = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", " ", spelled)
    spelled = re.sub(r"^(\d\d)(?= ?년)", r"20\1", spelled)
    spelled = re.sub(r"오([전후]) ?([\d:]+)", lambda m: f"{m[2]} {'AM' if m[1] == '전' else 'PM'}", spelled)
    spelled = re.sub(r"^(\d{4})[-/. 년]+(\d\d?)[-/. 월]+(\d\d?)(?!\d) ?[.일]?", r"\1-\2-\3 ", spelled)
    if not re.search(r"(?<![\d+-])\d{4}[-/.]\d|^\d{4}(?!\d\d\b)", spelled) and (
        numbers := _NUMBERS.search(spelled)
    ):
        date = _in_order([part for part in numbers.groups() if part], order)
        spelled = f"{date} {spelled[: numbers.start()]}{spelled[numbers.end() :]}"
    spelled = re.sub(r"(?<=\d) +(?=T\d)", "", spelled)

    def parse(*assumed: int) -> datetime.datetime:
        default = datetime.datetime(*assumed)  # type: ignore[arg-type]  # noqa: DTZ001
        try:
            return parser.parse(spelled, default=default, tzinfos=_known_zone, ignoretz=not with_zone)
        except ArithmeticError as error:
            raise ValueError(spelled) from error

    # dateutil fills in what is missing, so a date is whole only if two different defaults agree.
    parsed = parse(2000, 1, 1)
    # It also guesses the order of numbers, so the year must lead or the month must have a name.
    if parsed != parse(2004, 3, 2) or not _IS_CERTAIN.search(spelled):
        raise ValueError(spelled)
    parsed.utcoffset()  # Raises for an offset of more than a day.
    return parsed


def _in_order(numbers: list[str], order: DateOrder | None) -> datetime.date:
    """The day that three numbers mean: in the given order, or else in the only order that fits."""
    readings = {}
    for each in DATE_ORDERS:
        year, month, day = (numbers[each.index(part)] for part in "ymd")
        with suppress(ValueError):
            # As in POSIX, 69 to 99 are in the last century.
            century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
            if len(year) > 1 and len(day) < 3:
                readings[each] = datetime.date(century + int(year), int(month), int(day))
    if not readings:
        raise ValueError(numbers)
    if order and order not in readings:
        raise ContradictedOrder(numbers)
    if not order and len(set(readings.values())) > 1:
        raise AmbiguousDate(numbers)
    return readings[order] if order else next(iter(readings.values()))
