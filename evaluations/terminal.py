"""Showing other people's words in a terminal."""


def printable(text: str) -> str:
    """Control characters are shown and not obeyed."""
    return "".join(c if c.isprintable() else " " if c.isspace() else ascii(c)[1:-1] for c in text)
