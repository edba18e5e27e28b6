"""Verdicts, numbers and times as people and spreadsheets write them. Each raises ValueError on nonsense."""

import json
import re
import unicodedata
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

DateOrder = Literal["dmy", "mdy"]

YES = {"true", "t", "yes", "y", "1", "1.0", "1,0", "pass", "passed", "p", "ok", "success", "✓", "✔", "예"}
NO = {"false", "f", "no", "n", "0", "0.0", "0,0", "fail", "failed", "failure", "error", "✗", "✘", "아니오"}
BLANK = {"", "null", "none", "n/a", "#n/a", "na", "-"}
SKIPPED = {"skip", "skipped"}

# Smaller numbers are not Unix times of any agent's run, and larger ones are in milliseconds.
EARLIEST_UNIX_TIME = 1e8
UNIX_MILLISECONDS = 1e11
LONGEST_TIME = 80


class AmbiguousDate(ValueError):
    """Day and month could be either way round."""


def text(value: object) -> str:
    """Half of a character that was cut in two becomes a question mark, so that the text can be stored."""
    if value is None:
        return ""
    written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return written if written.isascii() else written.encode(errors="replace").decode()


def word(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and word(value) in BLANK)


def yes_or_no(value: object) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    spelled = word(value).removesuffix(".")
    if spelled in YES or spelled in NO:
        return spelled in YES
    if spelled in BLANK:
        return None
    raise ValueError(value)


def probability(value: object) -> float:
    if isinstance(value, float):
        number = value
    else:
        number = float(word(value).replace(",", ".").replace(" %", "%").replace("%", "e-2"))
    if not 0 <= number <= 1:
        raise ValueError(value)
    return number


def moment(value: object, order: DateOrder | None = None) -> datetime:
    """The result has no zone where the value names none."""
    spelled = str(value).strip()
    if len(spelled) > LONGEST_TIME:
        raise ValueError(value)
    try:
        return datetime.fromisoformat(spelled) if not _is_unix(spelled) else _from_unix(float(spelled))
    except ValueError:
        return _from_words(spelled, order)


def _is_unix(spelled: str) -> bool:
    whole = spelled.partition(".")[0]
    return whole.isdecimal() and len(whole) <= 13 and int(whole) >= EARLIEST_UNIX_TIME


def _from_unix(number: float) -> datetime:
    return datetime.fromtimestamp(number / 1000 if number >= UNIX_MILLISECONDS else number, UTC)


def _known_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)
    return offset


@lru_cache(maxsize=4096)
def _from_words(spelled: str, order: DateOrder | None) -> datetime:
    from dateutil import parser

    # In "GMT+0900" people mean nine hours ahead, where dateutil would follow POSIX and take it as behind.
    spelled = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", spelled)

    def parse(*, day_first: bool, default: datetime) -> datetime:
        try:
            return parser.parse(spelled, dayfirst=day_first, default=default, tzinfos=_known_zone)
        except ArithmeticError as error:
            raise ValueError(spelled) from error

    # dateutil fills in what is missing, so a date is whole only if two different defaults agree.
    one, other = datetime.min.replace(year=2000), datetime.min.replace(year=2004, month=3, day=2)  # noqa: DTZ901
    year_first = re.match(r"\d{4}", spelled) is not None
    day_first = order == "dmy" and not year_first
    parsed = parse(day_first=day_first, default=one)
    if parsed != parse(day_first=day_first, default=other):
        raise ValueError(spelled)
    if order is None and not year_first and parsed != parse(day_first=True, default=one):
        raise AmbiguousDate(spelled)
    parsed.utcoffset()  # Raises for an offset of more than a day.
    return parsed
