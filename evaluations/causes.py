"""Why something cannot be read, worded by code that knows nothing of Django or the reader's language."""

from collections.abc import Callable

MAX_QUOTED = 300


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue. The page that shows it translates it."""
    return message


class Cause(ValueError):
    def __init__(self, message: str, **values: object) -> None:
        self.message = message
        self.values = {name: _shortened(str(value)) for name, value in values.items()}
        super().__init__(self.worded(gettext_noop))

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.message) % self.values


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_QUOTED else f"{text[:MAX_QUOTED]}…"
