class Refused(Exception):
    """A request that cannot be carried out. The message names the cause, and the user sees it as it is."""


class NotAllowed(Refused):
    """The actor lacks the right to do this."""


class Invalid(Refused):
    """Part of a log is malformed, or does not prove what it claims."""
