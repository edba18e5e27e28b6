from trustindex_base.errors import Refused as Refused


class NotAllowed(Refused):
    """The actor lacks the right to do this."""


class Invalid(Refused):
    """Part of a log is malformed, or does not prove what it claims."""
