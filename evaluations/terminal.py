"""Text for a terminal."""


def printable(text: str) -> str:
    """Escapes control characters, so that a terminal shows them and does not obey them."""
    return "".join(c if c.isprintable() else " " if c.isspace() else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
