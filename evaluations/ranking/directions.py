"""Text for places that cannot isolate a name with `<bdi>`: titles, pictures and feeds."""

import re

_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_direction_controls(text: str) -> str:
    """In a name, these would turn round the words and the digits that follow it."""
    return _CONTROLS.sub("", text)
