"""Key presses, named as people name them. No Django."""

import re
from collections.abc import Iterable

_NAMES = {
    "\r": "Enter",
    "\n": "Enter",
    "\t": "Tab",
    " ": "Space",
    "\x7f": "Backspace",
    "\x1b": "Esc",
    "\x1b[A": "↑",
    "\x1b[B": "↓",
    "\x1b[C": "→",
    "\x1b[D": "←",
    "\x1b[Z": "Shift+Tab",
}
# An arrow or Shift+Tab; one control character; or a run of typed text.
_PRESS = re.compile(r"\x1b\[[ABCDZ]|[\x00-\x1f\x7f]|[^\x00-\x1f\x7f]+")


def key_names(keys: Iterable[str]) -> list[str]:
    """A name for each key, in order. Text that was typed stays in one piece."""
    return [_name(press) for key in keys for press in _PRESS.findall(key)]


def _name(press: str) -> str:
    return _NAMES.get(press) or (f"Ctrl+{chr(ord(press) + 64)}" if press < " " else press)
