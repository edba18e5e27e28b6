"""Reduces a failure's reason to a pattern, so that failures with one cause are counted together."""

import re

from evaluations.outcomes.notices import shortened

LONGEST_LINE = 400
LONGEST_PATTERN = 200

_LEADING_STATUS = re.compile(r"exit=-?\d+\b")
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_PARTS = re.compile(
    r"""
    (?P<kept>
        \bexit(?:ed)?(?:\ with)?(?:[ _]?(?:code|status))?[ =:]+-?\d{1,3}\b
      | \b(?:http(?:/[\d.]+|\ ?error)?|(?:http[ _]?)?status(?:[ _]?code)?|error\ code)[ =:"']+[1-5]\d\d\b["']?
      | \b[45]\d\d(?=:?\ (?:client\ error|server\ error|bad\ |unauthori|forbidden|not\ found|too\ many
          |internal\ server|service\ unavailable|gateway|conflict|unprocessable|request\ time))
    )
  | (?P<str> (?<!\w)(?:"[^"]*"|'[^']*'|`[^`]*`|“[^”]*”|‘[^’]*’) )
  | (?P<url> \b[a-z]+://[^\s"'<>)]+ )
  | (?P<path>
        (?<![\w/.~@+-])(?:[a-z]:(?=\\))?(?![\d.]+/[\d.]+\b(?!/))(?:[\w.~@+-]*[/\\])+[\w.~@+-]*\w
      | (?<![\w.-])[\w.-]+
        \.(?:py|[jt]sx?|go|rs|java|rb|c|cpp|h|sh|jsonl?|ya?ml|toml|txt|csv|md|log|html|xml)\b(?!\.\w)
    )
  | (?P<hex>
        \b0x[\da-f]+\b
      | (?<![^\W_])
        (?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}|[a-f]{8,})(?![^\W_])
    )
  | (?P<exception> \b[a-z]\w*(?:error|exception)\b )
  | (?P<n> (?:(?<![\w.])-)?\d+(?:[.,:]\d+)*(?:e[+-]?\d+)? )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def telling_line(why: str) -> str:
    """The last line, behind the exit status that `record` puts at the very start."""
    before, _, last = why.strip().rpartition("\n")
    if before and (status := _LEADING_STATUS.match(before)):
        return f"{status[0]} {last[:LONGEST_LINE]}"
    return last[:LONGEST_LINE]


def pattern(why: str) -> str:
    """Masks quoted text, paths, ids and numbers, but not exception types or exit and HTTP statuses."""
    masked = _PARTS.sub(_mask, _TERMINAL_CODES.sub("", telling_line(why)))
    return shortened(" ".join(masked.split()), LONGEST_PATTERN)


def _mask(part: re.Match[str]) -> str:
    return part[0] if part.lastgroup in ("kept", "exception") else f"<{part.lastgroup}>"
