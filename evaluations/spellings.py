"""Answers and dates as people type them."""

import datetime
import re
import unicodedata

from dateutil import parser as date_parser

from methodology.scoring import NO, NOT_APPLICABLE, YES

_ANSWERS = {
    spelling: answer
    for answer, spellings in {
        YES: "y yes true o ○ 예 네",
        NO: "n no false x × 아니요 아니오 notshown",
        NOT_APPLICABLE: "na n/a n.a. notapplicable 해당없음",
    }.items()
    for spelling in spellings.split()
}


def read_answer(typed: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if re.fullmatch(r"[01]([.,]0+)?", plain):
        return YES if plain[0] == "1" else NO
    if plain in _ANSWERS:
        return _ANSWERS[plain]
    if not plain:
        raise ValueError("the answer is blank; write Y, N or N/A")
    if re.fullmatch(r"0?[.,]\d+", plain):
        raise ValueError(f"“{typed}” is part of a point, and a check is Y, N or N/A")
    raise ValueError(f"“{typed[:80]}” is not an answer; write Y, N or N/A")


def read_date(typed: str) -> datetime.date:
    """Any spelling that can mean only one day."""
    text = re.sub(r"[년월일]", " ", unicodedata.normalize("NFKC", typed)).strip(" .")
    advice = "write it as YYYY-MM-DD"
    try:
        if year_first := re.fullmatch(r"(\d{4})[-/. ]+(\d{1,2})[-/. ]+(\d{1,2})|(\d{4})(\d\d)(\d\d)", text):
            return datetime.date(*(int(part) for part in year_first.groups() if part))
        # Readings that differ in order, or in what they assume of a missing part, must agree.
        readings = {
            date_parser.parse(text, dayfirst=day_first, default=assumed).date()
            for day_first, assumed in (
                (False, datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)),
                (not re.match(r"\d{4}", text), datetime.datetime(2004, 3, 2, tzinfo=datetime.UTC)),
            )
        }
    except (ValueError, OverflowError):
        raise ValueError(f"“{typed[:80]}” is not a date; {advice}") from None
    if len(readings) > 1 or not re.search(r"\d{4}", text):
        raise ValueError(f"“{typed[:80]}” could mean more than one day; {advice}")
    return readings.pop()
