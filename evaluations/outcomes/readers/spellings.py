"""The values in an outcome file. Each function raises ValueError on one that it cannot read."""

import json
import re

from evaluations.spellings import ANSWERS, answer_in
from evaluations.spellings import EARLIEST_UNIX_TIME as EARLIEST_UNIX_TIME
from evaluations.spellings import LONGEST_TIME as LONGEST_TIME
from evaluations.spellings import UNIX_MILLISECONDS as UNIX_MILLISECONDS
from evaluations.spellings import AmbiguousDate as AmbiguousDate
from evaluations.spellings import DateOrder as DateOrder
from evaluations.spellings import moment as moment
from evaluations.spellings import word as word

# A run has these words besides a score sheet's. In a sheet, P could mean partly.
YES = {"t", "p", "ok", "success", "성공", "통과", "합격"} | {each for each in ANSWERS if ANSWERS[each] == "Y"}
NO = {"f", "failure", "error", "실패", "불합격"} | {each for each in ANSWERS if ANSWERS[each] == "N"}
BLANK = {"", "null", "none", "n/a", "#n/a", "na", "-"}
SKIPPED = {"skip", "skipped"}


def text(value: object) -> str:
    """The value as text that can be stored: half of a character becomes a question mark."""
    if value is None:
        return ""
    written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return written if written.isascii() else written.encode(errors="replace").decode()


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and word(value) in BLANK)


def yes_or_no(value: object) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    spelled = (answer_in(str(value)) or word(value).removesuffix(".")).lower()
    if spelled in YES or spelled in NO:
        return spelled in YES
    if spelled in BLANK:
        return None
    raise ValueError(value)


def score(value: object) -> float:
    """A number, also with a decimal comma or as a percentage."""
    if isinstance(value, float):
        return value
    spelled = word(value).replace("−", "-").replace(",", ".").replace(" %", "%").replace("%", "e-2")
    return float(spelled.replace("_", " "))


def probability(value: object) -> float:
    if not 0 <= (number := score(value)) <= 1:
        raise ValueError(value)
    return number


def amount(value: object) -> float | None:
    """A cost such as 0.25 or "$1,200.50". None for anything else, and for "1,200", which may be 1.2."""
    if isinstance(value, str):
        value = "".join(word(value).strip("$€£₩").split())
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", value):
            return None
        if grouped := re.fullmatch(r"\d{1,3}([,.])\d{3}(?:\1\d{3})*(?!\1)[,.]\d+", value):
            value = value.replace(grouped[1], "")
    try:
        number = score(value)
    except (ValueError, RecursionError):
        return None
    return number if 0 <= number < 1e15 else None
