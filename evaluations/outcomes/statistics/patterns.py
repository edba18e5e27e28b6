"""Reduces a failure's reason to a pattern, so that failures with one cause are counted together.

Quoted text, paths, ids and numbers are masked. Exception types and exit and HTTP statuses are kept.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from evaluations.outcomes.notices import shortened

LONGEST_LINE = 400
LONGEST_PATTERN = 200

_LEADING_STATUS = re.compile(r"exit=-?\d+\b")

# First, over many lines at once, whatever makes each unique is flattened. Every one of these starts at an
# uncommon character, which `re` skips to quickly.
_FLATTENINGS = [
    (re.compile(expression), replacement)
    for expression, replacement in (
        (r"\x1b\[[0-?]*[ -/]*[@-~]", ""),
        (r"""'(?<!\w')(?!(?:status|code|status_code)')[^'\n]*'""", "<str>"),
        (r'''"(?<!\w")(?!(?:status|code|status_code)")[^"\n]*"''', "<str>"),
        (r"`[^`\n]*`", "<str>"),
        (r"“[^”\n]*”", "<str>"),
        (r"‘[^’\n]*’", "<str>"),
        (r"""://[^\s"'<>)]*[\w/]""", "://x"),
        (r"/(?![\d/])[\w.~@+/-]*\w", "/x"),
        (r"[0-9](?:[0-9a-fA-F-]{2,}[0-9a-fA-F](?![g-zG-Z])|[0-9]*(?:[.,:][0-9]+)+)", "0000"),
    )
]

# Few distinct lines remain, so this slower expression costs little.
_PARTS = re.compile(
    r"""
    (?<![a-z])(?:
        (?P<kept>
            exit(?:ed)?(?:\ with)?(?:[ _]?(?:code|status))?[ =:]+-?\d{1,3}\b
          | (?:http(?:\ ?error)?|status(?:[ _]?code)?|code)[ =:"']+[1-5]\d\d\b
          | (?:api|http|status|response)[a-z]*(?:error|exception)[ :(]+[45]\d\d\b
          | [a-z]\w*(?:error|exception)\b
          | (?<!\d)[45]\d\d(?=:?\ (?:client\ error|server\ error|bad\ |unauthori|forbidden|not\ found
              |too\ many|internal\ server|service\ unavailable|gateway|conflict|unprocessable|request\ time))
        )
      | http/\d+(?P<status>\ [1-5]\d\d\b)
      | (?P<url> [a-z]+://x )
      | (?P<path> (?<![\w/\\.~@+-])
          (?: (?:[a-z]:(?=\\))?(?!\d+/\d+\b(?!/))(?:[\w.~@+-]*[/\\])+[\w.~@+-]*\w
            | [\w.-]+\.(?:py|[jt]sx?|go|rs|java|rb|c|cpp|h|sh|jsonl?|ya?ml|toml|txt|csv|md|log|html|xml)
              \b(?!\.\w) )
        )
      | (?P<id> (?<!\d)
          (?: 0x[\da-f]+ | (?=[\da-f]{7}|[a-f]*0000)(?=[a-f]*\d|[a-f]{8})[\da-f]+(?:-[\da-f]+)* )(?![^\W_])
        )
    )
    | (?:(?<![\w.])-)?\d+(?:[.,:]\d+)*(?:e[+-]?\d+)?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def patterns(reasons: Sequence[str]) -> list[str]:
    text = "\n".join([_telling_line(why) if "\n" in why else why.strip()[:LONGEST_LINE] for why in reasons])
    for expression, replacement in _FLATTENINGS:
        text = expression.sub(replacement, text)
    return list(map(_masked, text.split("\n"))) if reasons else []


def _telling_line(why: str) -> str:
    """The last line, behind the exit status that `record` puts at the very start."""
    before, _, last = why.strip().rpartition("\n")
    if before and (status := _LEADING_STATUS.match(before)):
        return f"{status[0]} {last[:LONGEST_LINE]}"
    return last[:LONGEST_LINE]


@lru_cache(maxsize=2**15)
def _masked(line: str) -> str:
    return shortened(" ".join(_PARTS.sub(_mask, line).split()), LONGEST_PATTERN)


def _mask(part: re.Match[str]) -> str:
    if part["status"]:
        return f"HTTP{part['status']}"
    # An id may happen to be all digits, so ids and numbers share a mask.
    return part["kept"] or ("<url>" if part["url"] else "<path>" if part["path"] else "<n>")
