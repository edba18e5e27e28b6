"""Answers and dates as people type them."""

import datetime
import re
import unicodedata
from functools import lru_cache

from dateutil import parser as date_parser

from evaluations.causes import Cause
from evaluations.causes import gettext_noop as _
from methodology.scoring import NO, NOT_APPLICABLE, YES

_ANSWERS = {
    spelling: answer
    for answer, spellings in {
        YES: "y yes true o ○ ◯ 예 네",
        NO: "n no false x × ✕ 아니요 아니오 notshown",
        NOT_APPLICABLE: "na n/a n.a notapplicable 해당없음",
    }.items()
    for spelling in spellings.split()
}
_MAX_DATE_LENGTH = 60


def _plain(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split()).removesuffix(".")


@lru_cache(maxsize=1024)
def answer_in(typed: str) -> str | None:
    plain = _plain(typed)
    if re.fullmatch(r"[01]([.,]0+)?(e\+?0+)?", plain):
        return YES if plain[0] == "1" else NO
    return _ANSWERS.get(plain.replace(" ", ""))


def read_answer(typed: str) -> str:
    if answer := answer_in(typed):
        return answer
    if not typed.strip():
        raise Cause(_("the answer is blank; write Y, N or N/A"))
    if re.fullmatch(r"0?[.,]\d+|1[/⁄]2", _plain(typed)):
        raise Cause(_("“%(typed)s” is part of a point, and a check is Y, N or N/A"), typed=typed)
    raise Cause(_("“%(typed)s” is not an answer; write Y, N or N/A"), typed=typed)


def _readings(text: str) -> set[datetime.date]:
    if len(text) > _MAX_DATE_LENGTH:
        raise ValueError
    if year_first := re.fullmatch(r"(\d{4})[-/. ]+(\d{1,2})[-/. ]+(\d{1,2})|(\d{4})(\d\d)(\d\d)", text):
        return {datetime.date(*(int(part) for part in year_first.groups() if part))}
    # These differ in order, and in what they assume of a missing part.
    return {
        date_parser.parse(text, dayfirst=day_first, default=assumed, ignoretz=True).date()
        for day_first, assumed in (
            (False, datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)),
            (not re.match(r"\d{4}", text), datetime.datetime(2004, 3, 2, tzinfo=datetime.UTC)),
        )
    }


def read_date(typed: str) -> datetime.date:
    """Any spelling that can mean only one day."""
    text = re.sub(r"[년월일]", " ", unicodedata.normalize("NFKC", typed)).strip().strip(" .")
    try:
        readings = _readings(text)
    except (ValueError, ArithmeticError):
        raise Cause(_("“%(typed)s” is not a date; write it as YYYY-MM-DD"), typed=typed) from None
    if len(readings) > 1 or not re.search(r"\d{4}", text):
        raise Cause(_("“%(typed)s” could mean more than one day; write it as YYYY-MM-DD"), typed=typed)
    return readings.pop()
